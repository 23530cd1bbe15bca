"""Answers HTTP in memory, beneath whichever client a real SDK or the application uses."""

from __future__ import annotations

import http.client
import importlib.abc
import importlib.machinery
import io
import re
import sys
from types import FrameType
from typing import Any

from libraries.python.interface import SHIMS
from libraries.python.runtime import Answer

from . import channel
from .recorder import is_application, recorder

UNKNOWN_BODY = "{  }"
"""The answer of a service that is not the provider. Parsing it gives a stand-in."""

_PLUMBING = re.compile(r"_.*|(api_)?resources|v\d+")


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
    """Serves `http.client`, and every client that is built on it."""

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


def answer_connections(module: Any) -> None:
    def connect(connection: Any) -> None:
        connection.sock = _MemorySocket("https" if connection.default_port == 443 else "http")
        connection.is_verified = True

    module.HTTPConnection.connect = module.HTTPSConnection.connect = connect


class _PatchOnImport(importlib.abc.MetaPathFinder):
    def find_spec(self, name: str, path: Any = None, _: Any = None) -> Any:
        patch = next((shim.patches[name] for shim in SHIMS if name in shim.patches), None)
        if patch is None:
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        if spec:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), patch(module))
        return spec


def install() -> None:
    answer_connections(http.client)
    sys.meta_path.insert(0, _PatchOnImport())
