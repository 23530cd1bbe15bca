"""The objects through which libraries give an application its settings."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from . import runtime

SECRET = re.compile(r"SECRET|KEY$|TOKEN$|PASSWORD$|SIGNING|_SID$", re.IGNORECASE)
_TRUE = {"1", "true", "yes", "on"}


def convert(value: Any, kind: Any) -> Any:
    """A setting as the type that its reader asks for. An invented value need not be a number, so that is 1."""
    if not isinstance(value, str):
        return value
    if kind is bool:
        return value.lower() in _TRUE
    if kind in (int, float):
        return kind(value if re.fullmatch(r"-?\d+", value) else 1)
    return value.split(",") if getattr(kind, "__origin__", kind) is list else value


class Settings(dict[str, Any]):
    """A framework's settings: what the application put there, and variables for the rest."""

    def __init__(self, load: Callable[[], dict[str, Any]] = dict) -> None:
        self.known = load

    def get(self, name: str, default: Any = None) -> Any:
        value = dict.get(self, name, self.known().get(name))
        is_usable = value is not None and not runtime.is_stand_in(value)
        return runtime.variable(name, value if is_usable else default)

    __getitem__ = get

    def __contains__(self, _: object) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self.get(name) if name.isupper() else runtime.stand_in(f"settings.{name}")

    def from_object(self, source: Any) -> None:
        self.update({name: getattr(source, name) for name in dir(source) if name.isupper()})


class _OnlyKnown:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def __getattr__(self, name: str) -> Any:
        if name in self._settings.known() or name in runtime.run()["world"]["env"] or SECRET.search(name):
            return self._settings.get(name)
        raise AttributeError(name)


def optional(owner: Any) -> Any:
    """The first argument of `getattr(settings, name, default)`, where an unset setting must give the default."""
    return _OnlyKnown(owner) if type(owner) is Settings else owner


class Reader:
    """Reads a variable as `config(name, cast=int)` or as `env.int(name)`."""

    _CASTS = {"bool": bool, "int": int, "float": float, "list": list, "str": str}

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __call__(self, name: str, default: Any = None, cast: Any = None, **_: Any) -> Any:
        return convert(runtime.variable(name, default), cast)

    def __getattr__(self, cast: str) -> Any:
        if cast not in self._CASTS:
            return runtime.stand_in(f"env.{cast}")
        return lambda name, default=None, **_: self(name, default, self._CASTS[cast])

    @staticmethod
    def read_env(*_: Any, **__: Any) -> None:
        pass
