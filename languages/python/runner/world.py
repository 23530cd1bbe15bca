"""Puts everything around the application in place, once, before any run."""

from __future__ import annotations

import builtins
import importlib
import logging
import os
import pathlib
import sys
from typing import Any

from . import classes, determinism, leniency, operators, settings, shims, transports
from .imports import Importer
from .loader import Loader
from .recorder import called_by_application, recorder
from .stand_in import StandIn, is_stand_in


def _open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    """Writing a file is an effect like any other, and a file that a stand-in names has no bytes to read."""
    if is_stand_in(file) or set(mode) & set("wax+"):
        return StandIn("open")(recorder.without_root(file), mode)
    return open(file, mode, *arguments, **options)


def _record_logging() -> None:
    def handle(_: logging.Logger, record: logging.LogRecord) -> None:
        if called_by_application():
            values = record.args if isinstance(record.args, tuple) else (record.args,)
            recorder.effect("log", f"logging.{record.levelname.lower()}", [record.msg, *values])

    setattr(logging.Logger, "handle", handle)
    setattr(logging.Logger, "isEnabledFor", lambda _, level: level >= logging.INFO)
    setattr(logging.FileHandler, "_open", lambda _: sys.stdout)


def _record_file_changes() -> None:
    def recorded(owner: Any, name: str) -> None:
        real = getattr(owner, name)

        def replacement(path: Any, *arguments: Any, **options: Any) -> Any:
            if not called_by_application():
                return real(path, *arguments, **options)
            return recorder.effect("call", name, [recorder.without_root(path), *arguments])

        setattr(owner, name, replacement)

    for name in ("mkdir", "write_text", "write_bytes", "unlink"):
        recorded(pathlib.Path, name)
    for name in ("makedirs", "remove"):
        recorded(os, name)


def install(options: dict[str, Any]) -> Loader:
    importer = Importer(options)
    for part in (determinism, settings, operators, classes, leniency, transports):
        part.install()
    shims.install(importer)
    sys.argv = ["application"]
    _record_logging()
    _record_file_changes()
    setattr(importlib, "import_module", importer.import_module)

    own_builtins = {
        **vars(builtins),
        "__import__": importer.load,
        "open": _open,
        "print": lambda *values, **_: recorder.effect("log", "print", values),
        "input": StandIn("input"),
        "exit": sys.exit,
        "quit": sys.exit,
    }
    loader = Loader(own_builtins, options.get("secretPrefix"))
    sys.meta_path.insert(0, loader)
    sys.path.extend(options["path"])
    return loader
