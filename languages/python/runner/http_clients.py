"""requests, httpx, aiohttp and urllib3 as applications use them, for where they are not installed."""

from __future__ import annotations

import json
from collections.abc import AsyncIterator, Generator
from typing import Any
from urllib.parse import urlencode

from .errors import exception_named
from .recorded import encode
from .transports import Answer, exchange
from .web_requests import Headers

_VERBS = ("get", "post", "put", "patch", "delete", "head")
_ERRORS = ("RequestException", "HTTPError", "HTTPStatusError", "ClientError", "ClientResponseError")
StatusError = exception_named("HTTPError")


def send(method: str, url: Any, headers: dict[str, Any], options: dict[str, Any]) -> Answer:
    headers = {**headers, **(options.get("headers") or {})}
    body = options.get("content") or options.get("data") or options.get("body") or options.get("fields") or ""
    if options.get("json") is not None:
        body, headers = json.dumps(options["json"]), {"content-type": "application/json", **headers}
    elif isinstance(body, dict):
        body, headers = urlencode(body, True), {"content-type": "application/x-www-form-urlencoded", **headers}
    elif not isinstance(body, (str, bytes)):
        body = json.dumps(encode(body))
    given = options.get("params") or {}
    query = urlencode([(name, value) for name, value in dict(given).items() if value is not None], True)
    return exchange(method, f"{url}{'&' if '?' in str(url) else '?'}{query}" if query else url, headers, body)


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
            raise StatusError(f"The request failed with status {self.status}", response=self, status=self.status)
        return self

    def iter_lines(self, decode_unicode: bool = False, **_: Any) -> Any:
        return iter((self.text if decode_unicode else self.content).splitlines())

    def __bool__(self) -> bool:
        return self.ok


class HttpxResponse(Response):
    def iter_lines(self, decode_unicode: bool = True, **_: Any) -> Any:
        return super().iter_lines(decode_unicode)

    async def aiter_lines(self) -> AsyncIterator[str]:
        for line in self.iter_lines():
            yield line


class _Stream:
    def __init__(self, data: bytes) -> None:
        self.data = data

    async def read(self) -> bytes:
        return self.data

    async def __aiter__(self) -> AsyncIterator[bytes]:
        for line in self.data.splitlines(keepends=True):
            yield line


class AiohttpResponse(Response):
    def __init__(self, answer: Answer) -> None:
        super().__init__(answer)
        self.content, self.text = _Stream(self.data), self._text

    async def _text(self) -> Any:
        return self.data.decode()

    async def read(self) -> Any:
        return self.data

    async def json(self, **_: Any) -> Any:
        return json.loads(self.data)

    async def wait_for_close(self) -> None:
        pass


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


class HttpxClient(Session):
    response = HttpxResponse


class AiohttpSession(Session):
    response = AiohttpResponse


_SESSIONS = {"requests": Session, "urllib3": Session, "httpx": HttpxClient, "aiohttp": AiohttpSession}

REPLACEMENTS = {
    **{f"{name}.{verb}": getattr(kind(), verb) for name, kind in _SESSIONS.items() for verb in (*_VERBS, "request")},
    **{f"{name}.{error}": StatusError for name in (*_SESSIONS, "requests.exceptions") for error in _ERRORS},
    **dict.fromkeys(("requests.Session", "requests.session", "urllib3.PoolManager"), Session),
    **dict.fromkeys(("httpx.Client", "httpx.AsyncClient"), HttpxClient),
    "httpx.stream": HttpxClient().stream,
    "aiohttp.ClientSession": AiohttpSession,
    "requests.codes.ok": 200,
}
