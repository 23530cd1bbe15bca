"""The run's request, as Flask, Django, Starlette and Lambda present one."""

from __future__ import annotations

import functools
import json
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from .recorder import recorder
from .stand_in import StandIn, member, resolve

NO_BODY = "{ }"
"""A body that nobody supplied. Its space tells it from a provider's empty object when the application parses it."""


class Fields(dict[str, Any]):
    """Where `path` is given, a field that the request lacks is a stand-in."""

    def __init__(self, fields: dict[str, Any], path: str | None) -> None:
        super().__init__({self.normal(name): value for name, value in fields.items()})
        self._path = path

    def normal(self, name: str) -> str:
        return name

    def get(self, name: str, default: Any = None, **_: Any) -> Any:
        name = self.normal(name)
        if dict.__contains__(self, name):
            return dict.__getitem__(self, name)
        return resolve(f"{self._path}.{name}") if self._path and default in (None, "") else default

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return self.get(name)

    def __contains__(self, name: Any) -> bool:
        return bool(self._path) or dict.__contains__(self, self.normal(name))

    def __bool__(self) -> bool:
        return bool(self._path or len(self))

    def getlist(self, name: str) -> list[Any]:
        return [self[name]]

    def to_dict(self) -> Fields:
        return self

    copy = to_dict


class Headers(Fields):
    def normal(self, name: str) -> str:
        return name.lower().removeprefix("http_").replace("_", "-")


class Url(str):
    """Text to Flask, and an object with parts to Starlette."""

    def __getattr__(self, part: str) -> Any:
        return getattr(urlsplit(str(self)), part)


class Request:
    def __init__(self) -> None:
        given = recorder.run["request"]
        url = urlsplit(given["url"])
        self._stand_in = StandIn("request")
        self._text: str = NO_BODY if given["body"] in ("", "{}") else given["body"]
        self.method, self.url, self.path = given["method"], Url(given["url"]), url.path
        self.headers = self.META = self.environ = Headers(given["headers"], "request.headers")
        self.args = self.GET = self.query_params = Fields(dict(parse_qsl(url.query)), "request.query")
        self.content_type = given["headers"].get("content-type", "application/json")
        self.content_length = len(self._text.encode())
        self.is_json = "json" in self.content_type

    def parsed(self) -> Any:
        """A provider's payload is given as it is: a member that it lacks must stay absent."""
        if self._text == NO_BODY:
            return Fields({}, "request.body")
        return json.loads(self._text) if self.is_json else Fields(dict(parse_qsl(self._text)), None)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return member(self._stand_in, name, StandIn)

    def __recorded__(self) -> Any:
        return {"$": "opaque", "value": "Request"}


class FlaskRequest(Request):
    def __init__(self) -> None:
        super().__init__()
        self.data = self._text.encode()
        self.json = self.form = self.values = self.parsed()

    def get_json(self, *_: Any, **__: Any) -> Any:
        return self.json

    def get_data(self, *_: Any, as_text: bool = False, **__: Any) -> Any:
        return self._text if as_text else self.data


class DjangoRequest(Request):
    def __init__(self) -> None:
        super().__init__()
        self.body = self._text.encode()
        self.data = self.POST = self.parsed()

    def build_absolute_uri(self, location: str = "/") -> str:
        return f"https://{self.url.netloc}{location}"


class StarletteRequest(Request):
    async def body(self) -> bytes:
        return self._text.encode()

    async def text(self) -> str:
        return self._text

    async def json(self) -> Any:
        return self.parsed()

    read = body
    form = json


_BY_PACKAGE = {
    "fastapi": StarletteRequest,
    "starlette": StarletteRequest,
    "django": DjangoRequest,
    "rest_framework": DjangoRequest,
    "flask": FlaskRequest,
    "aiohttp": StarletteRequest,
}


@functools.cache
def _request(kind: type[Request]) -> Request:
    return kind()


def for_parameter() -> Request:
    """In the manner of the framework that the application imported."""
    return _request(next((kind for name, kind in _BY_PACKAGE.items() if name in recorder.packages), FlaskRequest))


def lambda_event() -> dict[str, Any]:
    """API Gateway's event, with the fields of both its formats."""
    request = Request()
    return {
        "body": request._text,
        "headers": request.headers,
        "httpMethod": request.method,
        "path": request.path,
        "rawPath": request.path,
        "isBase64Encoded": False,
        "queryStringParameters": request.args,
        "pathParameters": Fields({}, "request.params"),
        "requestContext": Fields({"http": {"method": request.method, "path": request.path}}, "request.context"),
    }


REPLACEMENTS = {"flask.request": property(lambda _: _request(FlaskRequest))}
