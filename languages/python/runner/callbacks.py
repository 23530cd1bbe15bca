"""Packages' functions whose whole job is to call one of the application's. A stand-in would never do that."""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Callable
from typing import Any


async def _call(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    return function(*arguments, **keywords)


def _to_asynchronous(function: Any = None, **_: Any) -> Any:
    if function is None:
        return _to_asynchronous

    async def later(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **keywords)

    return later if isinstance(function, str) else functools.wraps(function)(later)


def _to_synchronous(function: Any) -> Any:
    if isinstance(function, str):
        return function
    return lambda *arguments, **keywords: asyncio.run(function(*arguments, **keywords))


REPLACEMENTS = {
    "fastapi.concurrency.run_in_threadpool": _call,
    "starlette.concurrency.run_in_threadpool": _call,
    "anyio.to_thread.run_sync": _call,
    "asgiref.sync.sync_to_async": _to_asynchronous,
    "channels.db.database_sync_to_async": _to_asynchronous,
    "asgiref.sync.async_to_sync": _to_synchronous,
    "django.db.transaction.on_commit": lambda function, **_: function(),
}
