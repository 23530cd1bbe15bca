"""How FastAPI fills a handler's parameters, and what it adds to Starlette."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..pydantic.shim import invented, is_model
from ..python import runtime
from ..python.interface import NO_RULE, Shim, Wanted, members_of
from ..python.settings import convert
from ..python.web_requests import AsyncRequest, Request
from ..python.web_responses import HttpError, Response
from ..starlette.shim import RESPONSES, BackgroundTasks, run_in_thread


@dataclass
class Source:
    """`Header(...)`, `Depends(...)` and their kin."""

    kind: str
    default: Any = ...
    alias: str | None = None


def _source(kind: str) -> Callable[..., Source]:
    return lambda default=..., alias=None, **_: Source(kind, default, alias)


async def _dependency(provide: Any, name: str) -> Any:
    """The application's own dependency runs. One that cannot, such as a login check, becomes a stand-in."""
    if runtime.is_stand_in(provide) or not callable(provide):
        return runtime.stand_in(name)
    try:
        value = await runtime.call(provide)
        if inspect.isasyncgen(value):
            return await value.__anext__()
        return next(value) if inspect.isgenerator(value) else value
    except Exception:
        if runtime.has_reached_site():
            raise
        return runtime.stand_in(name)


async def _argument(wanted: Wanted) -> Any:
    name, kind = wanted.name, wanted.kind
    source = next((mark for mark in wanted.marks if isinstance(mark, Source)), None)
    if source and source.kind == "Depends":
        return await _dependency(kind if source.default is ... else source.default, name)
    if is_model(kind):
        body = Request().parsed()
        return kind(**body) if len(body) else invented(kind, name)
    if source is None:
        return NO_RULE
    request = AsyncRequest()
    if source.kind == "Body":
        return await request.body() if kind is bytes else request.parsed()
    fields = request.headers if source.kind == "Header" else request.args
    return convert(fields.get(source.alias or name, None if source.default is ... else source.default), kind)


SHIM = Shim(
    replacements={
        **{f"fastapi.{kind}": _source(kind) for kind in ("Header", "Query", "Path", "Body", "Form", "Cookie", "File")},
        **dict.fromkeys(("fastapi.Depends", "fastapi.Security"), _source("Depends")),
        **dict.fromkeys(("fastapi.HTTPException", "fastapi.exceptions.HTTPException"), HttpError),
        **members_of("fastapi.responses", RESPONSES),
        "fastapi.Response": Response,
        "fastapi.BackgroundTasks": BackgroundTasks,
        "fastapi.concurrency.run_in_threadpool": run_in_thread,
        "fastapi.encoders.jsonable_encoder": lambda value, **_: value,
    },
    requests={"fastapi": AsyncRequest},
    argument=_argument,
    route_decorators=("api_route",),
)
