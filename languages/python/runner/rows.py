"""How the look-ups of Python's database libraries say that a row is there, or is not."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from libraries.python.interface import SHIMS

from .errors import exception_named
from .recorder import recorder

WRITES = {"save", "asave", "delete", "adelete"}
"""Recorded as they are, even where a model overrides them."""

# The words that most libraries use. A shim adds its library's own.
_QUERY = r"\.(filter|all|order_by|find|fetchall|stream)\(\)$|\.select\(\).*\.execute\(\)\.data$"
_OPTIONAL = r"(\.a?(first|last)|\.find_one|\.fetch(one|row|val)|\b(db|cache)\.get)$"
_EXISTS = re.compile(r"\.a?exists$")
_COUNT = re.compile(r"(?<!func)\.(a?count|count_documents)$")


def _matches(path: str, *patterns: str) -> bool:
    return any(pattern and re.search(pattern, path) for pattern in patterns)


def is_query(path: str) -> bool:
    return _matches(path, _QUERY, *(shim.empty_when_missing for shim in SHIMS))


def model_among(arguments: tuple[Any, ...]) -> type | None:
    """The model in `session.query(Model)` or `get_object_or_404(Model)`."""
    return next((value for value in arguments if type(value).__name__ == "DerivedType"), None)


def result_of(path: str, arguments: tuple[Any, ...], resolve: Callable[[str], Any]) -> Any:
    """What a call gives. `resolve` asks for the value at a suffix of its path."""
    missing = recorder.rows_missing
    if _matches(path, *(shim.creates_when_missing for shim in SHIMS)):
        return resolve("()[0]"), missing
    if _EXISTS.search(path):
        return not missing
    if _COUNT.search(path):
        return int(not missing)
    if missing and _matches(path, _OPTIONAL, *(shim.none_when_missing for shim in SHIMS)):
        return None
    for pattern, error in (rule for shim in SHIMS for rule in shim.raises_when_missing.items()):
        if missing and _matches(path, pattern):
            raise exception_named(error)("No row matches the query.")
    # `request.session.get("plan")` and `row.get("email")` read a member.
    if path.endswith(".get") and arguments and type(arguments[0]) is str and arguments[0].isidentifier():
        return resolve(f"().{arguments[0]}")
    return resolve("()")
