"""Classes that the application derives from a stand-in: ORM models, views, commands, tasks."""

from __future__ import annotations

import abc
import re
import sys
from typing import Any

from libraries.python import web_requests
from libraries.python.interface import SHIMS

from .errors import exception_named
from .recorded import fields_of
from .recorder import is_application, recorder
from .rows import WRITES
from .stand_in import StandIn, facts, is_stand_in, member, resolve

EXCEPTION = re.compile(r"(Error|Exception|Denied|NotFound|DoesNotExist)$")


def _is_public_read(name: str) -> bool:
    """Only the application's own reads are answered: `dataclasses` and SDKs look for attributes that must be absent."""
    return not name.startswith("__") and is_application(sys._getframe(2))


class Column:
    """A field declared in a class's body. On the class it builds queries; on an instance it is unset."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: Any, owner: type) -> Any:
        if instance is None:
            return StandIn(f"{owner.__name__}.{self.name}", owner, column=True)
        return resolve(f"{owner.__name__}().{self.name}")


class DerivedType(abc.ABCMeta):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **_: Any) -> DerivedType:
        declared = {key: Column(key) for key, value in body.items() if is_stand_in(value)}
        return super().__new__(cls, name, bases, {**body, **declared})

    def __getattr__(cls, name: str) -> Any:
        if not _is_public_read(name):
            raise AttributeError(name)
        return StandIn(f"{cls.__name__}.{name}", cls, column=True)

    def __getitem__(cls, _: Any) -> DerivedType:
        return cls

    def __or__(cls, _: Any) -> Any:
        return cls


class Derived(metaclass=DerivedType):
    def __init__(self, /, *_: Any, **fields: Any) -> None:
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: Any) -> None:
        """A session writes a row's fields long after the row was added to it, so each assignment is an effect."""
        recorder.effect("call", f"{type(self).__name__}().{name} =", [value])
        object.__setattr__(self, name, value)

    def __set_name__(self, owner: type, name: str) -> None:
        """A manager, as in `objects = OrderManager()`."""
        self.__dict__["_stand_in"] = StandIn(f"{owner.__name__}.{name}", owner)

    def __getattr__(self, name: str) -> Any:
        if not _is_public_read(name):
            raise AttributeError(name)
        if name == "request":
            return web_requests.for_parameter()
        stand_in = self.__dict__.setdefault("_stand_in", StandIn(f"{type(self).__name__}()"))
        return member(stand_in, name, StandIn)


def _write(name: str) -> Any:
    return lambda row, *_, **__: StandIn(f"{type(row).__name__}().{name}")({} if is_stand_in(row) else fields_of(row))


def last_name(stand_in: StandIn) -> str:
    return facts(stand_in).path.removesuffix("()").rpartition(".")[2]


def _bases(stand_in: StandIn, written: tuple[Any, ...]) -> tuple[type, ...]:
    name = last_name(stand_in)
    if EXCEPTION.search(name):
        return (exception_named(name),)
    if known := tuple(base for shim in SHIMS for pattern, base in shim.bases.items() if re.search(pattern, name)):
        return known[:1]
    # One base serves all the stand-ins among a class's bases, and must come after any that already derives from it.
    is_last = [base for base in written if is_stand_in(base)][-1] is stand_in
    return (Derived,) if is_last and not any(isinstance(base, DerivedType) for base in written) else ()


def install() -> None:
    setattr(StandIn, "__mro_entries__", _bases)
    for name in WRITES:
        setattr(Derived, name, _write(name))
