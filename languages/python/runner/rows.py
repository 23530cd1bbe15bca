"""How the look-ups of Python's database libraries say that a row is there, or is not."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from .errors import exception_named
from .recorder import recorder

WRITES = {"save", "asave", "delete", "adelete"}
"""Recorded as they are, even where a model overrides them."""

_QUERY = re.compile(
    r"\.(filter|filter_by|exclude|all|order_by|values|values_list|find|fetchall|scalars|stream)\(\)$"
    r"|\.select\(\).*\.execute\(\)\.data$"
)
_OPTIONAL = re.compile(
    r"(\.a?(first|last)|_or_none|\.scalar|\.find_one|\.fetch(one|row|val)|\b(query(\(\))?|session|db|cache)\.get)$"
)
_REQUIRED = {
    re.compile(r"\.objects\b.*\.a?(get|latest|earliest)$"): "DoesNotExist",
    re.compile(r"\.(one|scalar_one)$"): "NoResultFound",
    re.compile(r"_or_404$"): "Http404",
}
_UPSERT = re.compile(r"\.a?(get|update)_or_create$")
_EXISTS = re.compile(r"\.a?exists$")
_COUNT = re.compile(r"(?<!func)\.(a?count|count_documents)$")


def is_query(path: str) -> bool:
    return bool(_QUERY.search(path))


def model_among(arguments: tuple[Any, ...]) -> type | None:
    """The model in `session.query(Model)` or `get_object_or_404(Model)`."""
    return next((value for value in arguments if type(value).__name__ == "DerivedType"), None)


def result_of(path: str, arguments: tuple[Any, ...], resolve: Callable[[str], Any]) -> Any:
    """What a call gives. `resolve` asks for the value at a suffix of its path."""
    missing = recorder.rows_missing
    if _UPSERT.search(path):
        return resolve("()[0]"), missing
    if _EXISTS.search(path):
        return not missing
    if _COUNT.search(path):
        return int(not missing)
    if missing and _OPTIONAL.search(path):
        return None
    for pattern, error in _REQUIRED.items():
        if missing and pattern.search(path):
            raise exception_named(error)("No row matches the query.")
    # `request.session.get("plan")` and `row.get("email")` read a member.
    if path.endswith(".get") and arguments and type(arguments[0]) is str and arguments[0].isidentifier():
        return resolve(f"().{arguments[0]}")
    return resolve("()")
