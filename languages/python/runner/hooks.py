"""What instrumented code calls. Each hook gives back its value, changed only where that is a stand-in."""

from __future__ import annotations

import enum
import sys
from collections.abc import Callable
from typing import Any

from libraries.python.interface import SHIMS
from libraries.python.settings import optional

from . import generic_sdk, undocumented
from .callee import callee
from .classes import last_name
from .errors import exception_named
from .leniency import numeric
from .recorder import recorder
from .stand_in import StandIn, facts, is_stand_in

__all__ = ["callee", "numeric", "optional"]

functions: dict[tuple[str, int], Any] = {}
"""Each function as it was before any decorator, by its file and line."""

MOST_OPTIONS = 8
_PLAIN = (str, int, float, bool, type(None))
_compared: tuple[str, Any] = ("", None)


def probe(indexes: tuple[int, ...], value: Any) -> Any:
    if not is_stand_in(value):
        recorder.hits.extend(indexes)
    return value


def configured(owner: Any, name: str) -> Any:
    """Python accepts `sdk.setting = value` after the setting is gone. Only this tells that it now does nothing."""
    if not is_stand_in(owner) and not isinstance(owner, dict) and not hasattr(owner, name):
        recorder.effects.append({"kind": "call", "name": f"(ignored by the SDK) {name} =", "arguments": ["…"]})
    return owner


def secret() -> Any:
    return recorder.run["world"]["secret"]


def _hint(key: str, seen: Any, wanted: Any) -> None:
    if is_stand_in(seen):
        recorder.hint("standIn", facts(seen).path, wanted)
    elif type(seen) in _PLAIN:
        recorder.hint(*recorder.origins.get(seen, ("payload", key)), wanted, seen=seen)


def tested(key: str, value: Any) -> Any:
    if is_stand_in(value) or type(value) in _PLAIN:
        _hint(key, value, not value if isinstance(value, bool) else None if value else True)
    return value


def left(key: str, value: Any) -> Any:
    global _compared
    _compared = (key, value)
    return value


def _plain(value: Any) -> Any:
    if is_stand_in(value):
        return str.__str__(value)
    return value.value if isinstance(value, enum.Enum) else value


def right(value: Any) -> Any:
    key, seen = _compared
    is_collection = type(value) in (list, tuple, set, frozenset, dict)
    for option in list(value)[:MOST_OPTIONS] if is_collection else [value]:
        wanted = _plain(option)
        if not isinstance(wanted, _PLAIN) or (is_stand_in(seen) and facts(seen).column):
            continue
        # A hint can give a row's field only a member's value, which must then pass for the member.
        if isinstance(option, enum.Enum) and type(seen) is str and seen == wanted and seen in recorder.origins:
            return [seen] if is_collection else seen
        if type(_plain(seen)) in _PLAIN and _plain(seen) != wanted:
            _hint(key, seen if is_stand_in(seen) else _plain(seen), wanted)
    return value


def awaitable(value: Any) -> Any:
    """A stand-in cannot know that it is awaited, so its plain results may be. An SDK's objects still may not."""

    async def ready() -> Any:
        return value

    return ready() if type(value) in (*_PLAIN, bytes, list, tuple, dict) else value


def catches(kind: Any) -> Any:
    if isinstance(kind, tuple):
        return tuple(catches(item) for item in kind)
    return exception_named(last_name(kind)) if is_stand_in(kind) else generic_sdk.exception_class(kind)


def raised(error: Any) -> Any:
    return catches(error)


def caught() -> None:
    error = sys.exc_info()[1]
    if error and recorder.hits:
        recorder.swallowed.append(recorder.failure(error))
    elif error:
        undocumented.propose(error)


class _PackageProperty(property):
    """A package's `cached_property` or `hybrid_property`, whose further decorators change nothing here."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self if name == "inplace" else lambda _: self


def decorator(decorate: Any) -> Any:
    """A stand-in's decorator leaves the function as it is, with what task queues and command groups add to one."""
    if not is_stand_in(decorate):
        return decorate
    if last_name(decorate).endswith("property"):
        return _PackageProperty

    def keep(function: Any) -> Any:
        members = [name for shim in SHIMS for name in shim.decorator_members]
        for name in members if type(function).__name__ == "function" else ():
            setattr(function, name, StandIn(f"{function.__name__}.{name}"))
        return function

    return keep


def defined(line: int) -> Callable[[Any], Any]:
    def register(function: Any) -> Any:
        functions[function.__code__.co_filename, line] = function
        return function

    return register


class TopLevel:
    """Lets a module or class load although a statement fails for want of a file, a service or a real setting.

    The statement's names become stand-ins. Once the module has reached a probe, a failure may be the break itself.
    """

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self.frame = sys._getframe(1)
        self.namespace = self.frame.f_globals

    def __enter__(self) -> None:
        self.hits = self.namespace.setdefault("__hits_before__", len(recorder.hits))

    def __exit__(self, _: Any, error: BaseException | None, traceback: Any) -> bool:
        if not isinstance(error, (Exception, SystemExit)) or len(recorder.hits) > self.hits:
            return False
        file = recorder.relative(self.namespace["__file__"])
        cause = recorder.without_root(f"{type(error).__name__}: {error}")
        recorder.missing.append(f"{file}:{traceback.tb_lineno} was passed over, as it failed while loading ({cause}).")
        module = self.namespace["__name__"].rpartition(".")[2]
        for name in self.names:
            if name not in self.frame.f_locals:
                self.frame.f_locals[name] = StandIn(f"{module}.{name}")
        return True
