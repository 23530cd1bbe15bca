"""What the application gets in place of a database, a queue or any other package: it allows all, and records it."""

from __future__ import annotations

import asyncio
import dis
import inspect
import re
import sys
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from dataclasses import dataclass, field
from typing import Any

from . import channel, rows
from .recorded import decode
from .recorder import is_application, recorder

KNOWN: dict[str, Any] = {}
"""Working replacements for parts of packages, by dotted path. A `property` is computed at each read."""

SECRET = re.compile(r"secret|(api|signing|webhook)_?key", re.IGNORECASE)
ADDRESS = re.compile(r"_(url|uri|base|endpoint)$", re.IGNORECASE)
HTTP_STATUS = re.compile(r"HTTP_(\d{3})_")


@dataclass
class Facts:
    path: str
    model: type | None = None
    """The application's class whose rows this leads to."""
    column: bool = False
    """A field of a model's class, so comparing it builds a query."""
    members: dict[Any, Any] = field(default_factory=dict)


def facts(stand_in: StandIn) -> Facts:
    found: Facts = str.__getattribute__(stand_in, "_facts")
    return found


def is_stand_in(value: object) -> bool:
    return type(value) is StandIn


def resolve(path: str, model: type | None = None) -> Any:
    """What the orchestrator says that a path holds, or else another stand-in."""
    # Loading declares thousands of columns and routes, none of which is data.
    if recorder.importing and path not in recorder.run["world"]["choices"]:
        return StandIn(path, model)
    reply = channel.ask("standIn", path=path)
    if "value" not in reply:
        return StandIn(path, model)
    value = decode(reply["value"])
    if isinstance(value, str):
        recorder.origins[value] = ("standIn", path)
    return value


def member(stand_in: StandIn, name: str, make: Callable[[str, type | None], Any] = resolve) -> Any:
    own = facts(stand_in)
    path = f"{own.path}.{name}"
    if name in own.members:
        return own.members[name]
    if path in KNOWN:
        known = KNOWN[path]
        return known.__get__(stand_in) if isinstance(known, property) else known
    if status := HTTP_STATUS.match(name):
        return int(status[1])
    method = inspect.getattr_static(own.model, name, None) if own.model else None
    if inspect.isfunction(method) and name not in rows.WRITES and own.path.endswith((")", "]")):
        return method.__get__(stand_in)
    return own.members.setdefault(name, make(path, own.model))


def for_application(method: Callable[..., Any]) -> Any:
    """To an SDK or the standard library a stand-in is plain text, so it can go into a URL or a JSON body."""
    as_text = getattr(str, method.__name__)
    return lambda *arguments: (method if is_application(sys._getframe(1)) else as_text)(*arguments)


def items(stand_in: StandIn) -> list[Any]:
    own = facts(stand_in)
    return [] if recorder.rows_missing and rows.is_query(own.path) else [StandIn(f"{own.path}[]", own.model)]


def _text_of(path: str) -> Any:
    words = re.findall(r"\w+", path) or ["value"]
    if recorder.run and SECRET.search(words[-1]):
        return recorder.run["world"]["secret"]
    return "https://service.example.test" if ADDRESS.search(words[-1]) else "_".join(words)


class StandIn(str):
    """Operators are added by operators.py, and use as a base class by classes.py."""

    def __new__(cls, path: str, model: type | None = None, column: bool = False) -> StandIn:
        stand_in = super().__new__(cls, _text_of(path))
        str.__setattr__(stand_in, "_facts", Facts(path, model, column))
        return stand_in

    def __recorded__(self) -> Any:
        return {"$": "standIn", "value": facts(self).path}

    @for_application
    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":
            return facts(self).model or StandIn
        if name in ("__name__", "__qualname__"):
            return str.__str__(self)
        return str.__getattribute__(self, name) if name.startswith("__") else member(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        recorder.effect("call", f"{facts(self).path}.{name} =", [value])
        facts(self).members[name] = value

    @for_application
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return self
        return member(self, key) if type(key) is str else StandIn(f"{facts(self).path}[]", facts(self).model)

    def __setitem__(self, key: Any, value: Any) -> None:
        StandIn.__setattr__(self, str(key), value)

    def __delitem__(self, key: Any) -> None:
        recorder.effect("call", f"{facts(self).path}.pop", [key])

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        own = facts(self)
        if arguments and inspect.iscoroutine(arguments[0]) and asyncio._get_running_loop():
            return asyncio.ensure_future(arguments[0])
        is_log = re.search(recorder.options["logPattern"], own.path, re.IGNORECASE)
        recorder.effect("log" if is_log else "call", own.path, arguments, keywords)
        model = own.model or rows.model_among(arguments)
        return rows.result_of(own.path, arguments, lambda suffix: resolve(own.path + suffix, model))

    def __iter__(self) -> Iterator[Any]:
        caller = sys._getframe(1)
        if not is_application(caller):
            return str.__iter__(self)
        # `a, b = stand_in` needs exactly as many items as it has names.
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if dis.opname[operation] == "UNPACK_SEQUENCE":
            return iter([StandIn(f"{facts(self).path}[{index}]", facts(self).model) for index in range(count)])
        return iter(items(self))

    def __next__(self) -> StandIn:
        return self

    async def __aiter__(self) -> AsyncIterator[Any]:
        for item in items(self):
            yield item

    @for_application
    def __len__(self) -> int:
        return len(items(self))

    @for_application
    def __contains__(self, _: object) -> bool:
        return not recorder.rows_missing

    def __bool__(self) -> bool:
        return bool(items(self))

    def __await__(self) -> Generator[None, None, StandIn]:
        yield from ()
        return self

    def __enter__(self) -> StandIn:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    async def __aenter__(self) -> StandIn:
        return self

    async def __aexit__(self, *_: object) -> None:
        pass

    def __instancecheck__(self, instance: object) -> bool:
        return is_stand_in(instance)

    def __format__(self, _: str) -> str:
        return str.__str__(self)

    def __deepcopy__(self, _: object) -> StandIn:
        return self

    __subclasscheck__ = __instancecheck__
    __hash__ = str.__hash__
