"""A frozen clock, seeded randomness, and threads and sleeps that take no time."""

from __future__ import annotations

import asyncio
import datetime
import os
import random
import sys
import threading
import time
import types
import uuid
from typing import Any

from .recorder import Stop, called_by_application, is_application, recorder

MOST_SLEEPS = 20
_sleeps = 0


def seconds() -> float:
    return float(recorder.run.get("now", 0) / 1000)


def now(tz: datetime.tzinfo | None = None) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(seconds(), tz if isinstance(tz, datetime.tzinfo) else None)


class Frozen(type):
    """A subclass that real instances also count as."""

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.__mro__[1])


def _frozen(real: type, **clocks: Any) -> type:
    return Frozen(real.__name__, (real,), {name: staticmethod(clock) for name, clock in clocks.items()})


# Only the application gets this copy: compiled parts of SDKs rely on the real classes.
frozen_datetime = types.ModuleType("datetime")
vars(frozen_datetime).update(
    vars(datetime),
    datetime=_frozen(datetime.datetime, now=now, utcnow=now, today=now),
    date=_frozen(datetime.date, today=lambda: now().date()),
)


def _sleep(*_: Any) -> None:
    global _sleeps
    _sleeps += called_by_application()
    if _sleeps > MOST_SLEEPS:
        raise Stop


def _fix_clock() -> None:
    gmtime, strftime, sleep = time.gmtime, time.strftime, asyncio.sleep

    async def yield_once(_: float, result: Any = None) -> Any:
        _sleep()
        return await sleep(0, result)

    def broken_down(at: float | None = None) -> time.struct_time:
        return gmtime(seconds() if at is None else at)

    vars(asyncio).update(sleep=yield_once)
    vars(time).update(
        time=seconds,
        time_ns=lambda: int(seconds()) * 10**9,
        perf_counter=lambda: 0.0,
        sleep=_sleep,
        gmtime=broken_down,
        localtime=broken_down,
        strftime=lambda form, at=None: strftime(form, at or broken_down()),
    )


def _fix_randomness() -> None:
    # Two streams, so that an SDK which draws more at one version does not shift the application's values.
    streams = [random.Random(0), random.Random(1)]

    def urandom(size: int) -> bytes:
        return streams[called_by_application()].randbytes(size)

    vars(os).update(urandom=urandom, getpid=lambda: 1)
    vars(random).update(_urandom=urandom)
    vars(uuid).update(uuid1=lambda *_: uuid.uuid4())


def _run_threads_in_turn() -> None:
    start, join = threading.Thread.start, threading.Thread.join

    def start_or_run(thread: threading.Thread) -> None:
        if not is_application(sys._getframe(1)):
            start(thread)
        elif not recorder.importing:
            with recorder.swallowing():
                thread.run()

    setattr(threading.Thread, "start", start_or_run)
    setattr(threading.Thread, "join", lambda thread, timeout=None: thread.ident and join(thread, timeout))


def install() -> None:
    _fix_clock()
    _fix_randomness()
    _run_threads_in_turn()
