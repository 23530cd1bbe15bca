"""Answers HTTP in memory, beneath whichever client a real SDK or the application uses."""

from __future__ import annotations

import http.client
import importlib.abc
import importlib.machinery
import io
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from . import channel
from .recorder import is_application, recorder

UNKNOWN_BODY = "{  }"
"""The answer of a service that is not the provider. Parsing it gives a stand-in."""

_PLUMBING = re.compile(r"_.*|(api_)?resources|v\d+")


@dataclass
class Answer:
    status: int
    headers: dict[str, str]
    text: str


def _via() -> list[str] | None:
    """The SDK method that the application called, from the outermost frame inside the SDK."""
    via = None
    frame: FrameType | None = sys._getframe(1)
    while frame and not is_application(frame):
        owner = frame.f_locals.get("cls") or type(frame.f_locals.get("self"))
        top, *packages = str(getattr(owner, "__module__", "")).split(".")
        if top in recorder.options["realModules"] and not frame.f_code.co_name.startswith("_"):
            name = re.sub(r"^Async|Service$", "", owner.__name__)
            path = [part for part in packages[:-1] if not _PLUMBING.fullmatch(part) and part != name.lower()]
            via = [*path, name, frame.f_code.co_name.removesuffix("_async")]
        frame = frame.f_back
    return via


def exchange(method: str, url: Any, headers: Any, body: str | bytes, via: list[str] | None = None) -> Answer:
    request = {
        "method": method.upper(),
        "url": str(url),
        "headers": {str(name).lower(): str(value) for name, value in headers.items()},
        "body": body if isinstance(body, str) else body.decode(errors="replace"),
    }
    via = via or _via()
    reply = channel.ask("http", request=request, effectsSoFar=len(recorder.effects), **({"via": via} if via else {}))
    is_unknown = recorder.options["standInHeader"] in reply["headers"] and not via
    return Answer(reply["status"], reply["headers"], UNKNOWN_BODY if is_unknown else reply["body"])


class _MemorySocket:
    """Serves `http.client`, and with it urllib, urllib3 and requests."""

    def __init__(self, scheme: str) -> None:
        self.scheme = scheme
        self.sent = io.BytesIO()
        self.sendall = self.sent.write

    def makefile(self, *_: Any) -> io.BytesIO:
        self.sent.seek(0)
        method, target, _version = self.sent.readline().decode().split()
        headers = http.client.parse_headers(self.sent)
        answer = exchange(method, f"{self.scheme}://{headers['host']}{target}", headers, self.sent.read())
        body = answer.text.encode()
        fields = {**answer.headers, "content-length": len(body), "connection": "close"}
        lines = [f"HTTP/1.1 {answer.status} {http.client.responses.get(answer.status, '')}"]
        lines += [f"{name}: {value}" for name, value in fields.items()]
        return io.BytesIO("\r\n".join([*lines, "", ""]).encode() + body)

    def close(self, *_: Any) -> None:
        pass

    settimeout = setsockopt = shutdown = close


def _patch_connections(module: Any) -> None:
    def connect(connection: Any) -> None:
        connection.sock = _MemorySocket("https" if connection.default_port == 443 else "http")
        connection.is_verified = True

    module.HTTPConnection.connect = module.HTTPSConnection.connect = connect


def _patch_httpx(httpx: Any) -> None:
    def respond(request: Any, body: bytes) -> Any:
        answer = exchange(request.method, request.url, request.headers, body)
        return httpx.Response(answer.status, headers=answer.headers, stream=httpx.ByteStream(answer.text.encode()))

    async def respond_later(_: Any, request: Any) -> Any:
        return respond(request, await request.aread())

    httpx.HTTPTransport.handle_request = lambda _, request: respond(request, request.read())
    httpx.AsyncHTTPTransport.handle_async_request = respond_later


def _patch_aiohttp(aiohttp: Any) -> None:
    from .http_clients import AiohttpResponse, send

    async def request(session: Any, method: str, url: Any, **options: Any) -> Any:
        return AiohttpResponse(send(method, url, dict(session.headers), options))

    aiohttp.ClientSession._request = request


_PATCHES: dict[str, Callable[[Any], None]] = {
    "urllib3.connection": _patch_connections,
    "httpx": _patch_httpx,
    "aiohttp": _patch_aiohttp,
}


class _PatchOnImport(importlib.abc.MetaPathFinder):
    def find_spec(self, name: str, path: Any = None, _: Any = None) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path) if name in _PATCHES else None
        if spec:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), _PATCHES[name](module))
        return spec


def install() -> None:
    _patch_connections(http.client)
    sys.meta_path.insert(0, _PatchOnImport())
