"""Loads the repository's files, instrumented.

The whole repository is one package here, so `src/shop/views.py` is `__repository__.src.shop.views` whichever name
it is imported by. That keeps it apart from the SDK's modules, and needs no guess at the application's `sys.path`.
"""

from __future__ import annotations

import ast
import hashlib
import importlib.abc
import importlib.util
import marshal
import os
import sys
import tempfile
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from . import hooks
from .instrument import instrument
from .recorder import HOOKS, recorder

PACKAGE = "__repository__"
_DOT = "\N{ONE DOT LEADER}"


def module_name(path: str) -> str:
    """For a file or folder of the repository."""
    parts = recorder.relative(path).removesuffix(".py").split("/")
    return ".".join([PACKAGE, *(part.replace(".", _DOT) for part in parts if part not in (".", "__init__"))])


def parse(file: str) -> ast.Module:
    with open(file, "rb") as source:
        return ast.parse(source.read(), file)


class Loader(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, builtins: dict[str, Any], secret_prefix: str | None) -> None:
        self.builtins = builtins
        self.secret_prefix = secret_prefix
        self.cache = tempfile.mkdtemp()

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        top, *parts = name.split(".")
        if top != PACKAGE:
            return None
        path = os.path.join(recorder.setup["root"], *(part.replace(_DOT, ".") for part in parts))
        initialiser = os.path.join(path, "__init__.py")
        if os.path.isfile(initialiser) and parts:
            return importlib.util.spec_from_file_location(
                name, initialiser, loader=self, submodule_search_locations=[path]
            )
        if os.path.isfile(f"{path}.py") and parts:
            return importlib.util.spec_from_file_location(name, f"{path}.py", loader=self)
        return ModuleSpec(name, None, is_package=True) if os.path.isdir(path) else None

    def code_of(self, file: str) -> CodeType:
        """Kept in the scratch folder, where the next run finds it."""
        cached = os.path.join(self.cache, hashlib.sha256(os.fsencode(file)).hexdigest())
        if not os.path.exists(cached):
            relative = recorder.relative(file)
            probes = {index: probe for index, probe in enumerate(recorder.setup["probes"]) if probe["file"] == relative}
            code = compile(instrument(parse(file), probes, self.secret_prefix), file, "exec", dont_inherit=True)
            with open(cached, "wb") as output:
                marshal.dump(code, output)
        with open(cached, "rb") as stored:
            loaded: CodeType = marshal.load(stored)
        return loaded

    def execute(self, module: ModuleType, file: str) -> None:
        recorder.loaded.append(recorder.relative(file))
        vars(module).update({HOOKS: hooks, "__builtins__": self.builtins, "__file__": file})
        exec(self.code_of(file), vars(module))

    def exec_module(self, module: ModuleType) -> None:
        recorder.importing += 1
        try:
            self.execute(module, str(module.__file__))
        finally:
            recorder.importing -= 1

    def run_script(self, file: str) -> None:
        script = sys.modules["__main__"] = ModuleType("__main__")
        script.__package__ = module_name(os.path.dirname(file))
        sys.argv = [file]
        self.execute(script, file)
