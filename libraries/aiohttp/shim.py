"""aiohttp's client and server."""

from __future__ import annotations

import json
from collections.abc import AsyncIterator
from typing import Any

from ..python import web_responses
from ..python.http_clients import Response, Session, replacements_for, send
from ..python.interface import Shim
from ..python.runtime import Answer
from ..python.web_requests import AsyncRequest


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


class ClientSession(Session):
    response = AiohttpResponse


def _patch_aiohttp(aiohttp: Any) -> None:
    async def request(session: Any, method: str, url: Any, **options: Any) -> Any:
        return AiohttpResponse(send(method, url, dict(session.headers), options))

    aiohttp.ClientSession._request = request


SHIM = Shim(
    replacements={
        **replacements_for("aiohttp", ClientSession),
        "aiohttp.ClientSession": ClientSession,
        **dict.fromkeys(("aiohttp.web.Response", "aiohttp.web.json_response"), web_responses.Response),
    },
    patches={"aiohttp": _patch_aiohttp},
    requests={"aiohttp": AsyncRequest},
)
