"""The runner's loop. The SDK is imported once, and each run is a fork, so no run can leave anything to the next."""

from __future__ import annotations

import contextlib
import gc
import importlib
import os
import random
import traceback
import warnings
from collections.abc import Iterable
from typing import Any, NoReturn

from . import channel, run_modules, world
from .entry import read_ahead, run_entry
from .loader import PACKAGE, Loader
from .recorder import recorder


def _preload(modules: Iterable[str]) -> None:
    for name in modules:
        # What cannot be imported fails again inside the run, where the failure is recorded.
        with contextlib.suppress(Exception):
            importlib.import_module(name)


def _answer(run: dict[str, Any], loader: Loader, imported: str) -> NoReturn:
    try:
        recorder.run = run
        random.seed(0)
        result = recorder.result(run_entry(loader))
        with open(imported, "w", encoding="utf-8") as names:
            names.write("\n".join(name for name in run_modules.names() if PACKAGE not in name))
        channel.send({"result": result})
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def serve(options: dict[str, Any]) -> NoReturn:
    warnings.simplefilter("ignore")
    recorder.options = options
    recorder.setup = channel.receive()
    recorder.setup["root"] = os.path.realpath(recorder.setup["root"])
    loader = world.install(options)
    imported = os.path.join(loader.cache, "imported")
    _preload(options["realModules"])
    while True:
        run = channel.receive()
        read_ahead(run["entry"])
        run_modules.mark()
        # Collecting garbage in the fork would touch, and so copy, every page of the SDK.
        gc.freeze()
        child = os.fork() if hasattr(os, "fork") else 0
        if child == 0:
            _answer(run, loader, imported)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if code != 0 or not os.path.exists(imported):
            channel.send({"result": recorder.result({"kind": "incomplete", "reason": f"It exited with code {code}."})})
            os._exit(0)
        # SDKs import most of themselves on first use. Doing that here saves it in every later run.
        with open(imported, encoding="utf-8") as names:
            _preload(names.read().split())
        os.remove(imported)
