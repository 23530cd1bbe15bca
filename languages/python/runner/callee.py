"""The object of a method call or an import. Its member must be callable, even where a read would give a value."""

from __future__ import annotations

from typing import Any

from .classes import Derived
from .stand_in import KNOWN, StandIn, facts, is_stand_in, member

SAME_TEXT = {"strip", "lstrip", "rstrip", "lower", "upper", "capitalize", "decode"}


def _is_data(given: tuple[Any, ...]) -> bool:
    """Tells `jwt.encode(claims)` from `token.encode("utf-8")`."""
    return bool(given) and not str(given[0]).lower().startswith(("utf", "ascii", "latin"))


class Callee:
    def __init__(self, stand_in: StandIn) -> None:
        self.stand_in = stand_in

    def __getattribute__(self, name: str) -> Any:
        stand_in = object.__getattribute__(self, "stand_in")
        own = facts(stand_in)
        if name == "__all__":
            return []
        if name in SAME_TEXT and own.path.endswith((")", "]")):
            return lambda *_: stand_in
        found = member(stand_in, name, StandIn)
        if name == "encode":
            return lambda *given, **options: found(*given, **options) if _is_data(given) else str.encode(stand_in)
        return found if callable(found) or f"{own.path}.{name}" in KNOWN else StandIn(f"{own.path}.{name}", own.model)


class _Super:
    """`super()` in a class that derives from a stand-in: the methods that no real class has are the stand-in's."""

    def __init__(self, parent: Any) -> None:
        self.parent = parent

    def __getattribute__(self, name: str) -> Any:
        parent = object.__getattribute__(self, "parent")
        return getattr(parent, name, StandIn(f"super().{name}"))


def callee(value: Any) -> Any:
    if isinstance(value, super) and issubclass(getattr(value, "__self_class__"), Derived):
        return _Super(value)
    return Callee(value) if is_stand_in(value) else value
