"""Environment variables, and the libraries that read them. No real value is ever in reach."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import Any

from . import channel
from .recorder import called_by_application, recorder
from .stand_in import StandIn, is_stand_in

SECRET = re.compile(r"SECRET|KEY$|TOKEN$|PASSWORD$|SIGNING|_SID$", re.IGNORECASE)
_TRUE = {"1", "true", "yes", "on"}
_KEY_BEFORE_ANY_RUN = "headwater-key"


def variable(name: str, default: Any = None) -> Any:
    """The application's own default stands, unless it is empty, is for a secret, or the run fixes the variable."""
    has_default = default is not None and str(default) != ""
    if has_default and name not in recorder.run["world"]["env"]:
        if not (SECRET.search(name) and isinstance(default, str)):
            return default
    value = channel.ask("env", name=name)["value"]
    if value is None:
        return default
    recorder.origins[value] = ("env", name)
    return value


def convert(value: Any, kind: Any) -> Any:
    """A setting as the type that its reader asks for. An invented value need not be a number, so that is 1."""
    if not isinstance(value, str):
        return value
    if kind is bool:
        return value.lower() in _TRUE
    if kind in (int, float):
        return kind(value if re.fullmatch(r"-?\d+", value) else 1)
    return value.split(",") if getattr(kind, "__origin__", kind) is list else value


class Environment(dict[str, str]):
    """`os.environ`. An SDK sees only credentials, so no invented proxy or base URL reaches it."""

    def get(self, name: str, default: Any = None) -> Any:
        if dict.__contains__(self, name):
            return dict.__getitem__(self, name)
        if called_by_application(through=os.__file__):
            return variable(name, default)
        if not SECRET.search(name) or name.startswith(("SSL", "PYTHON")):
            return default
        return variable(name, default) if recorder.run else _KEY_BEFORE_ANY_RUN

    def __missing__(self, name: str) -> Any:
        value = self.get(name)
        if value is None:
            raise KeyError(name)
        return value

    def __contains__(self, name: Any) -> bool:
        return self.get(name) is not None

    def copy(self) -> Environment:
        return Environment(self)


class Settings(dict[str, Any]):
    """Flask's `app.config` and Django's `settings`: what the application put there, and variables for the rest."""

    def __init__(self, load: Callable[[], dict[str, Any]] = dict) -> None:
        self.known = load

    def get(self, name: str, default: Any = None) -> Any:
        value = dict.get(self, name, self.known().get(name))
        is_usable = value is not None and not is_stand_in(value)
        return variable(name, value if is_usable else default)

    __getitem__ = get

    def __contains__(self, _: object) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self.get(name) if name.isupper() else StandIn(f"settings.{name}")

    def from_object(self, source: Any) -> None:
        self.update({name: getattr(source, name) for name in dir(source) if name.isupper()})


class _OnlyKnown:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def __getattr__(self, name: str) -> Any:
        if name in self._settings.known() or name in recorder.run["world"]["env"] or SECRET.search(name):
            return self._settings.get(name)
        raise AttributeError(name)


def optional(owner: Any) -> Any:
    """The first argument of `getattr(settings, name, default)`, where an unset setting must give the default."""
    return _OnlyKnown(owner) if type(owner) is Settings else owner


class Reader:
    """python-decouple's `config`, Starlette's `Config`, and the `Env` of django-environ and environs."""

    _CASTS = {"bool": bool, "int": int, "float": float, "list": list, "str": str}

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __call__(self, name: str, default: Any = None, cast: Any = None, **_: Any) -> Any:
        return convert(variable(name, default), cast)

    def __getattr__(self, cast: str) -> Any:
        if cast not in self._CASTS:
            return StandIn(f"env.{cast}")
        return lambda name, default=None, **_: self(name, default, self._CASTS[cast])

    @staticmethod
    def read_env(*_: Any, **__: Any) -> None:
        pass


_flask_config = Settings()

REPLACEMENTS = {
    "decouple.config": Reader(),
    **dict.fromkeys(("decouple.Config", "starlette.config.Config", "environ.Env", "environs.Env"), Reader),
    "dotenv.dotenv_values": lambda *_, **__: Environment(),
    **dict.fromkeys(("flask.Flask().config", "flask.current_app.config"), _flask_config),
}


def install() -> None:
    setattr(os, "environ", Environment(os.environ))
