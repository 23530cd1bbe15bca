"""Environment variables. No real value is ever in reach."""

from __future__ import annotations

import os
from typing import Any

from libraries.python.settings import SECRET

from . import channel
from .recorder import called_by_application, recorder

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


def install() -> None:
    setattr(os, "environ", Environment(os.environ))
