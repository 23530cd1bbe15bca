"""What a library's `shim.py` exports, as `SHIM`."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

NO_RULE = inspect.Parameter.empty


@dataclass
class Wanted:
    """A parameter of an entry point that needs an argument."""

    name: str
    kind: Any
    """Its annotation, without `Annotated`."""
    marks: tuple[Any, ...]
    """Its default, and what `Annotated` adds."""
    names: list[str]
    """Those of all the function's parameters."""


@dataclass
class Shim:
    replacements: dict[str, Any] = field(default_factory=dict)
    """Working parts of its packages, by dotted path. A `property` is computed at each read."""
    real_if_present: tuple[str, ...] = ()
    """Packages that run as they are where an SDK brings them along."""
    patches: dict[str, Callable[[Any], None]] = field(default_factory=dict)
    """What is done to a real module once it is imported, by its name."""

    requests: dict[str, type] = field(default_factory=dict)
    """The class of a handler's request, by the package whose import shows that it is wanted. "" is the default."""
    argument: Callable[[Wanted], Awaitable[Any]] | None = None
    """What the framework passes for a parameter, or `NO_RULE`."""
    is_model: Callable[[Any], bool] | None = None
    """Whether a class is built from a payload's fields, as keywords."""
    route_decorators: tuple[str, ...] = ()
    decorator_members: tuple[str, ...] = ()
    """The members that its decorators add to a function."""
    bases: dict[str, type] = field(default_factory=dict)
    """Working base classes, by a pattern for the name of the class that each replaces."""
    error_statuses: dict[str, int] = field(default_factory=dict)
    """The status with which a handler answers when it raises an error of this name."""
    error_synonyms: dict[str, str] = field(default_factory=dict)

    # Patterns for the paths of look-ups, by how each says that there is no row.
    empty_when_missing: str = ""
    none_when_missing: str = ""
    raises_when_missing: dict[str, str] = field(default_factory=dict)
    """With the name of the error."""
    creates_when_missing: str = ""
    """These give the row, and whether it is new."""


def evaluate(annotation: Any, namespace: dict[str, Any]) -> Any:
    """An annotation that was left as text, or `Any` where it names what only a type checker imports."""
    try:
        return eval(annotation, namespace) if type(annotation) is str else annotation
    except Exception:
        return Any


def members_of(module: str, members: dict[str, Any]) -> dict[str, Any]:
    """Replacements for several members of one module."""
    return {f"{module}.{name}": value for name, value in members.items()}


SHIMS: list[Shim] = []
"""In the order of table.ts. The runner fills it."""
