"""Starlette's request, responses and background work."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from ..python import runtime
from ..python.interface import NO_RULE, Shim, Wanted, members_of
from ..python.settings import Reader
from ..python.web_requests import AsyncRequest
from ..python.web_responses import HttpError, Redirect, Response


async def run_in_thread(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    return function(*arguments, **keywords)


class BackgroundTasks:
    def add_task(self, function: Any, /, *arguments: Any, **keywords: Any) -> None:
        runtime.after_response(functools.partial(function, *arguments, **keywords))


async def _argument(wanted: Wanted) -> Any:
    return BackgroundTasks() if wanted.kind is BackgroundTasks else NO_RULE


_KINDS = ("", "JSON", "ORJSON", "HTML", "PlainText", "Streaming")
RESPONSES = {**{f"{kind}Response": Response for kind in _KINDS}, "RedirectResponse": Redirect}

SHIM = Shim(
    replacements={
        **members_of("starlette.responses", RESPONSES),
        "starlette.exceptions.HTTPException": HttpError,
        "starlette.background.BackgroundTasks": BackgroundTasks,
        "starlette.config.Config": Reader,
        **dict.fromkeys(("starlette.concurrency.run_in_threadpool", "anyio.to_thread.run_sync"), run_in_thread),
    },
    requests={"starlette": AsyncRequest},
    argument=_argument,
)
