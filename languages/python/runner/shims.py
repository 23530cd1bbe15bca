"""Loads the shims in libraries/, and hands them the parts of the runner that they may use."""

from __future__ import annotations

import importlib
import os

from libraries.python import runtime
from libraries.python.interface import SHIMS

from . import determinism, errors, parameters, recorded, settings, stand_in, transports
from .imports import Importer, folders_above
from .recorder import recorder


def install(importer: Importer) -> None:
    runtime.run = lambda: recorder.run
    runtime.has_reached_site = lambda: bool(recorder.hits)
    runtime.has_imported = recorder.packages.__contains__
    runtime.version_of = lambda package: str(recorder.options["versions"].get(package, ""))
    runtime.stand_in = stand_in.StandIn
    runtime.is_stand_in = stand_in.is_stand_in
    runtime.member = lambda owner, name: stand_in.member(owner, name, stand_in.StandIn)
    runtime.resolve = stand_in.resolve
    runtime.exception_named = errors.exception_named
    runtime.variable = settings.variable
    runtime.environment = settings.Environment
    runtime.datetime = determinism.frozen_datetime
    runtime.encode = recorded.encode
    runtime.fields_of = recorded.fields_of
    runtime.exchange = transports.exchange
    runtime.answer_connections = transports.answer_connections
    runtime.call = parameters.call
    runtime.after_response = recorder.after_response.append
    runtime.folders_above_entry = lambda: folders_above(
        os.path.join(recorder.setup["root"], recorder.run["entry"]["file"])
    )
    runtime.import_from = lambda name, file: importer.load(name, {"__file__": file}, None, ("__name__",))

    for library in recorder.options["shims"]:
        SHIMS.append(importlib.import_module(f"libraries.{library}.shim").SHIM)
        stand_in.KNOWN.update(SHIMS[-1].replacements)
