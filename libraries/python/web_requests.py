"""The run's request, with the members that most frameworks give one."""

from __future__ import annotations

import functools
import json
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from . import runtime
from .interface import SHIMS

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
        return runtime.resolve(f"{self._path}.{name}") if self._path and default in (None, "") else default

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
    """Text to some frameworks, and an object with parts to others."""

    def __getattr__(self, part: str) -> Any:
        return getattr(urlsplit(str(self)), part)


class Request:
    def __init__(self) -> None:
        given = runtime.run()["request"]
        url = urlsplit(given["url"])
        self._stand_in = runtime.stand_in("request")
        self._text: str = NO_BODY if given["body"] in ("", "{}") else given["body"]
        self.method, self.url, self.path = given["method"], Url(given["url"]), url.path
        self.headers = self.environ = Headers(given["headers"], "request.headers")
        self.args = self.query_params = Fields(dict(parse_qsl(url.query)), "request.query")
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
        return runtime.member(self._stand_in, name)

    def __recorded__(self) -> Any:
        return {"$": "opaque", "value": "Request"}


class AsyncRequest(Request):
    """Its body is awaited."""

    async def body(self) -> bytes:
        return self._text.encode()

    async def text(self) -> str:
        return self._text

    async def json(self) -> Any:
        return self.parsed()

    read = body
    form = json


@functools.cache
def the_request(kind: type) -> Any:
    return kind()


def for_parameter() -> Any:
    """In the manner of the framework that the application imported."""
    kinds = {package: kind for shim in SHIMS for package, kind in shim.requests.items()}
    return the_request(next((kind for package, kind in kinds.items() if runtime.has_imported(package)), kinds[""]))
