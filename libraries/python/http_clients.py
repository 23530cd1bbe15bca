"""What HTTP clients have in common as applications use them, for where they are not installed."""

from __future__ import annotations

import json
from collections.abc import Generator
from typing import Any
from urllib.parse import urlencode

from . import runtime
from .runtime import Answer
from .web_requests import Headers

_VERBS = ("get", "post", "put", "patch", "delete", "head")
_ERRORS = ("RequestException", "HTTPError", "HTTPStatusError", "ClientError", "ClientResponseError")


def send(method: str, url: Any, headers: dict[str, Any], options: dict[str, Any]) -> Answer:
    headers = {**headers, **(options.get("headers") or {})}
    body = options.get("content") or options.get("data") or options.get("body") or options.get("fields") or ""
    if options.get("json") is not None:
        body, headers = json.dumps(options["json"]), {"content-type": "application/json", **headers}
    elif isinstance(body, dict):
        body, headers = urlencode(body, True), {"content-type": "application/x-www-form-urlencoded", **headers}
    elif not isinstance(body, (str, bytes)):
        body = json.dumps(runtime.encode(body))
    given = options.get("params") or {}
    query = urlencode([(name, value) for name, value in dict(given).items() if value is not None], True)
    return runtime.exchange(method, f"{url}{'&' if '?' in str(url) else '?'}{query}" if query else url, headers, body)


class _Scoped:
    """Usable with `with`, `async with` and `await`."""

    def close(self, *_: Any, **__: Any) -> None:
        pass

    def __enter__(self) -> Any:
        return self

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, *_: Any) -> None:
        pass

    def __await__(self) -> Generator[None, None, Any]:
        yield from ()
        return self

    __exit__ = aclose = release = mount = close


class Response(_Scoped):
    def __init__(self, answer: Answer) -> None:
        self.status = self.status_code = answer.status
        self.ok = self.is_success = answer.status < 400
        self.is_error = not self.ok
        self.reason = self.reason_phrase = "OK" if self.ok else "Error"
        self.headers = Headers(answer.headers, None)
        self.links: dict[str, Any] = {}
        self.text: Any = answer.text
        self.content: Any = answer.text.encode()
        self.data = self.content

    def json(self, **_: Any) -> Any:
        return json.loads(self.data)

    def raise_for_status(self) -> Response:
        if not self.ok:
            message = f"The request failed with status {self.status}"
            raise runtime.exception_named("HTTPError")(message, response=self, status=self.status)
        return self

    def iter_lines(self, decode_unicode: bool = False, **_: Any) -> Any:
        return iter((self.text if decode_unicode else self.content).splitlines())

    def __bool__(self) -> bool:
        return self.ok


class Session(_Scoped):
    response = Response

    def __init__(self, base_url: Any = "", *, headers: Any = None, **_: Any) -> None:
        self.base_url = base_url.rstrip("/") if isinstance(base_url, str) else ""
        self.headers = dict(headers or {})

    def request(self, method: str, url: str, **options: Any) -> Response:
        whole = url if "://" in url or not self.base_url else f"{self.base_url}/{url.lstrip('/')}"
        return self.response(send(method, whole, self.headers, options))

    stream = request

    def __getattr__(self, verb: str) -> Any:
        if verb not in _VERBS:
            raise AttributeError(verb)
        second = "params" if verb == "get" else "data"
        return lambda url, given=None, **options: self.request(verb, url, **{second: given, **options})


def replacements_for(module: str, session: type[Session]) -> dict[str, Any]:
    """A module's functions that send a request, and its errors."""
    return {
        **{f"{module}.{verb}": getattr(session(), verb) for verb in (*_VERBS, "request")},
        **{f"{module}.{error}": runtime.exception_named("HTTPError") for error in _ERRORS},
    }
