"""Exception classes for packages that are stand-ins."""

from __future__ import annotations

from typing import Any

from libraries.python.interface import SHIMS

_classes: dict[str, type[PackageError]] = {}


class PackageError(Exception):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments)
        self.__dict__.update(keywords)


def exception_named(name: str) -> type[PackageError]:
    """One class for each name, wherever it is imported from, so that a `raise` meets its `except`."""
    name = next((shim.error_synonyms[name] for shim in SHIMS if name in shim.error_synonyms), name)
    return _classes.setdefault(name, type(name, (PackageError,), {}))
