"""Decides what an `import` in the application gives: its own code, the standard library, the SDK or a stand-in."""

from __future__ import annotations

import ast
import builtins
import functools
import glob
import importlib
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Iterator
from typing import Any

from libraries.python.interface import SHIMS

from .callee import Callee
from .determinism import frozen_datetime
from .generic_sdk import SdkPath
from .loader import module_name, parse
from .recorder import is_application, recorder
from .stand_in import StandIn, member

_EFFECTFUL = {"smtplib", "sqlite3", "subprocess", "ftplib", "imaplib", "webbrowser", "shelve", "socketserver"}
"""Parts of the standard library that are recorded like any other package."""

_STANDARD_PATH = list(sys.path)
_import_module = importlib.import_module
_is_file = functools.cache(os.path.isfile)


@functools.cache
def _is_standard(top: str) -> bool:
    return top in sys.builtin_module_names or bool(importlib.machinery.PathFinder.find_spec(top, _STANDARD_PATH))


@functools.cache
def folders_above(file: str) -> list[str]:
    """Nearest first, up to the repository's root."""
    parts = recorder.relative(file).split("/")[:-1]
    return [os.path.join(recorder.setup["root"], *parts[:depth]) for depth in range(len(parts), -1, -1)]


@functools.cache
def _holds(folder: str, name: str) -> bool:
    """Whether `folder` has the module's top level. A folder with no `__init__.py` must hold the module itself."""
    top, whole = os.path.join(folder, name.partition(".")[0]), os.path.join(folder, *name.split("."))
    if _is_file(f"{top}.py"):
        return top == whole
    if _is_file(os.path.join(top, "__init__.py")) or _is_file(f"{whole}.py"):
        return True
    return os.path.isdir(whole) and bool(glob.glob(os.path.join(glob.escape(whole), "*.py")))


def _import_everything(package: Any, scope: dict[str, Any]) -> None:
    """`from package import *` gives whichever names the file uses, or another file imports from it."""

    def provide(name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(package, name)

    used = {node.id for node in ast.walk(parse(scope["__file__"])) if isinstance(node, ast.Name)}
    scope.update({name: provide(name) for name in used - {*scope, *vars(builtins)} if not name.startswith("_")})
    scope.setdefault("__getattr__", provide)


class Importer:
    def __init__(self, options: dict[str, Any]) -> None:
        self.real = set(options["realModules"])
        self.generic = {name: SdkPath(name) for name in options["genericModules"]}
        self.declared = set(options["declaredModules"])
        self.workspaces = [
            os.path.normpath(os.path.join(recorder.setup["root"], folder)) for folder in options["workspaces"]
        ]
        self.stand_ins: dict[str, StandIn] = {}

    def _search_path(self, top: str, importer: str) -> Iterator[str]:
        above = folders_above(importer)
        packages = [folder for folder in above if _is_file(os.path.join(folder, "__init__.py"))]
        if _is_standard(top) or top in self.declared:
            # `proj/celery.py` and `services/email.py` do not shadow their namesakes.
            yield from (folder for folder in self.workspaces if folder in above and folder not in packages)
            return
        yield from (folder for folder in above if folder not in packages)
        yield from (folder for folder in sys.path if folder.startswith(recorder.setup["root"] + os.sep))
        yield from (inner for folder in above + self.workspaces for inner in (folder, f"{folder}{os.sep}src"))

    def _own_module(self, name: str, importer: str) -> str | None:
        top = name.partition(".")[0]
        for folder in self._search_path(top, importer):
            is_itself = f"{folder}{os.sep}{top}.py" == importer
            if "-packages" not in folder and not is_itself and _holds(folder, name):
                return module_name(folder)
        return None

    def _is_real(self, top: str) -> bool:
        if top == "typing_extensions" or any(top in shim.real_if_present for shim in SHIMS):
            return importlib.util.find_spec(top) is not None
        return top in self.real or (_is_standard(top) and top not in _EFFECTFUL)

    def _third_party(self, name: str, names: Any) -> Any:
        top, *rest = name.split(".")
        recorder.packages.add(top)
        if top in self.generic:
            return self.generic[top].imported(rest, bool(names))
        found = self.stand_ins.setdefault(top, StandIn(top))
        for part in rest if names else ():
            found = member(found, part, StandIn)
        return Callee(found) if names and type(found) is StandIn else found

    def load(self, name: str, scope: Any = None, _: Any = None, names: Any = (), level: int = 0) -> Any:
        """The application's `__import__`."""
        # Compiled code, such as `datetime.strptime`, imports through its caller's builtins, with a list of no names.
        if level or names == [] or not scope:
            return builtins.__import__(name, scope, None, names, level)
        top = name.partition(".")[0]
        if replacement := recorder.setup["standIns"].get(name):
            return _import_module(module_name(os.path.join(recorder.setup["root"], replacement)))
        is_sdk = top in self.generic or top in self.real
        if parent := not is_sdk and self._own_module(name, scope["__file__"]):
            module = builtins.__import__(f"{parent}.{name}", None, None, names)
            return module if names else sys.modules[f"{parent}.{top}"]
        if name == "datetime":
            return frozen_datetime
        if self._is_real(top):
            return builtins.__import__(name, None, None, names)
        found = _import_module("typing") if top == "typing_extensions" else self._third_party(name, names)
        if names == ("*",) and type(found) is Callee:
            _import_everything(found, scope)
        return found

    def import_module(self, name: str, package: str | None = None) -> Any:
        caller = sys._getframe(1)
        if not is_application(caller) or name.startswith((".", "__")):
            return _import_module(name, package)
        return self.load(name, caller.f_globals, None, ("__name__",))
