"""What the application keeps in its own memory. A value that is lost there is lost all the same."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

from . import run_modules
from .recorded import encode
from .recorder import HOOKS, recorder

_instances: list[Any] = []
_before: dict[str, Any] = {}


def _fields() -> dict[str, Any]:
    fields = (field for instance in _instances for field in getattr(instance, "__dict__", {}).items())
    return {f"self.{name}": encode(value) for name, value in fields if name != "_stand_in"}


def watch(instance: Any) -> None:
    """The `self` of an entry point, which nobody else would ever look at."""
    _instances.append(instance)
    _before.update(_fields())


def _is_state(value: Any) -> bool:
    kind = type(value)
    is_own_class = HOOKS in getattr(sys.modules.get(kind.__module__), "__dict__", ())
    return is_own_class or kind.__module__ == "collections" or kind in (dict, list, set, int, str, type(None))


def _globals() -> dict[str, Any]:
    imported: list[Any] = [sys.modules.get(name) for name in run_modules.names()]
    modules = [module for module in imported if HOOKS in getattr(module, "__dict__", ())]
    classes: list[Any] = [
        value
        for module in modules
        for value in vars(module).values()
        if type(value) is type and value.__module__ == module.__name__
    ]
    values = {
        f"{holder.__name__.rpartition('.')[2]}.{name}": value
        for holder in [*modules, *classes]
        for name, value in vars(holder).items()
        if not name.startswith("__") and _is_state(value)
    }
    return {name: encode(value) for name, value in values.items()}


@contextlib.contextmanager
def recording_changes() -> Iterator[None]:
    """Each global variable or field of `self` that changes meanwhile becomes an assignment among the effects."""
    _before.update(_globals())
    yield
    loaded_before = {name: value for name, value in _globals().items() if name in _before}
    for name, value in {**loaded_before, **_fields()}.items():
        if name not in _before or _before[name] != value:
            recorder.effect("call", f"{name} =", [value])
