"""Arithmetic and comparison on stand-ins. One takes its other operand's type, so `row.total + None` still fails."""

from __future__ import annotations

import datetime
import numbers
import operator
import sys
from collections.abc import Callable
from typing import Any

from .determinism import now
from .recorder import is_application
from .stand_in import StandIn, facts, is_stand_in

_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod")


def _like(stand_in: StandIn, other: Any, name: str) -> Any:
    if isinstance(other, datetime.date):
        return datetime.timedelta(days=1) if name == "add" else other
    if isinstance(other, datetime.timedelta):
        return now(datetime.timezone.utc)
    if isinstance(other, str):
        return str.__str__(stand_in)
    if isinstance(other, (list, tuple)):
        return type(other)([stand_in])
    return 1 if other is None or isinstance(other, numbers.Number) else other


def _arithmetic(name: str, reflected: bool) -> Callable[[StandIn, Any], Any]:
    def apply(stand_in: StandIn, other: Any) -> Any:
        if is_stand_in(other):
            return stand_in
        operands = [_like(stand_in, other, name), other]
        return getattr(operator, name)(*(reversed(operands) if reflected else operands))

    return apply


def _comparison(name: str) -> Callable[[StandIn, Any], Any]:
    def compare(stand_in: StandIn, other: Any) -> Any:
        own = facts(stand_in)
        if not is_application(sys._getframe(1)):
            return getattr(str, f"__{name}__")(stand_in, other)
        if own.column:
            return StandIn(own.path + _COMPARISONS[name])(other)
        if name in ("eq", "ne"):
            return getattr(str, f"__{name}__")(stand_in, other)
        return is_stand_in(other) or getattr(operator, name)(_like(stand_in, other, name), other)

    return compare


def install() -> None:
    methods: dict[str, Any] = {
        **{name: _comparison(name) for name in _COMPARISONS},
        **{name: _arithmetic(name, False) for name in _ARITHMETIC},
        **{f"r{name}": _arithmetic(name, True) for name in _ARITHMETIC},
        **dict.fromkeys(("or", "ror", "and", "rand", "invert", "neg", "abs", "round"), lambda stand_in, *_: stand_in),
        **dict.fromkeys(("int", "index"), lambda _: 1),
        "float": lambda _: 1.0,
    }
    for name, method in methods.items():
        setattr(StandIn, f"__{name}__", method)
