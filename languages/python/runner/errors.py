"""Exception classes for packages that are stand-ins."""

from __future__ import annotations

from typing import Any

_SAME_AS = {"ObjectDoesNotExist": "DoesNotExist"}
_classes: dict[str, type[PackageError]] = {}


class PackageError(Exception):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments)
        self.__dict__.update(keywords)


def exception_named(name: str) -> type[PackageError]:
    """One class for each name, wherever it is imported from, so that a `raise` meets its `except`."""
    name = _SAME_AS.get(name, name)
    return _classes.setdefault(name, type(name, (PackageError,), {}))
