"""httpx: a stand-in for where it is not installed, and a transport for where it is."""

from __future__ import annotations

from collections.abc import AsyncIterator
from typing import Any

from ..python import runtime
from ..python.http_clients import Response, Session, replacements_for
from ..python.interface import Shim


class HttpxResponse(Response):
    def iter_lines(self, decode_unicode: bool = True, **_: Any) -> Any:
        return super().iter_lines(decode_unicode)

    async def aiter_lines(self) -> AsyncIterator[str]:
        for line in self.iter_lines():
            yield line


class Client(Session):
    response = HttpxResponse


def _patch_httpx(httpx: Any) -> None:
    def respond(request: Any, body: bytes) -> Any:
        answer = runtime.exchange(request.method, request.url, request.headers, body)
        return httpx.Response(answer.status, headers=answer.headers, stream=httpx.ByteStream(answer.text.encode()))

    async def respond_later(_: Any, request: Any) -> Any:
        return respond(request, await request.aread())

    httpx.HTTPTransport.handle_request = lambda _, request: respond(request, request.read())
    httpx.AsyncHTTPTransport.handle_async_request = respond_later


SHIM = Shim(
    replacements={
        **replacements_for("httpx", Client),
        **dict.fromkeys(("httpx.Client", "httpx.AsyncClient"), Client),
        "httpx.stream": Client().stream,
    },
    real_if_present=("httpx",),
    patches={"httpx": _patch_httpx},
)
