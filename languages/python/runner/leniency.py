"""Lets the standard library accept what the harness invented, which is only ever text or a stand-in."""

from __future__ import annotations

import datetime
import enum
import json
import uuid
import zlib
from typing import Any

from libraries.python import web_requests

from . import undocumented
from .determinism import Frozen, frozen_datetime
from .recorder import called_by_application, recorder
from .stand_in import StandIn, is_stand_in
from .transports import UNKNOWN_BODY


def _is_invented(value: Any) -> bool:
    return is_stand_in(value) or (isinstance(value, str) and value in recorder.origins)


def _may_be_repaired(value: Any) -> bool:
    """Payloads carry the application's own ids as made-up text. After a probe, bad text may be the break itself."""
    return _is_invented(value) or (isinstance(value, str) and not recorder.hits)


def numeric(value: Any) -> Any:
    """The argument of `int` or `float`."""
    if _may_be_repaired(value) and not any(character.isdigit() for character in value[:2]):
        return 1 + zlib.crc32(value.encode()) % 99
    return value


def _accept_json() -> None:
    loads = json.loads

    def lenient(text: Any, **options: Any) -> Any:
        if text in (web_requests.NO_BODY, web_requests.NO_BODY.encode()):
            return web_requests.Request().parsed()
        if text in (UNKNOWN_BODY, UNKNOWN_BODY.encode()):
            return StandIn("response.json()")
        try:
            return text if is_stand_in(text) else undocumented.supplied(loads(text, **options))
        except ValueError:
            if not _is_invented(text):
                raise
            return StandIn(recorder.origins[text][1])

    setattr(json, "loads", lenient)


def _accept_uuids() -> None:
    initialise = uuid.UUID.__init__

    def lenient(instance: uuid.UUID, *arguments: Any, **keywords: Any) -> None:
        try:
            initialise(instance, *arguments, **keywords)
        except ValueError:
            if not (arguments and _may_be_repaired(arguments[0]) and called_by_application()):
                raise
            initialise(instance, int=zlib.crc32(arguments[0].encode()), version=4)

    setattr(uuid.UUID, "__init__", lenient)


def _first_member(members: Any, value: Any) -> Any:
    return next(iter(members), None) if _is_invented(value) else None


def _timedelta(_: type, *arguments: Any, **units: Any) -> datetime.timedelta:
    amounts = {unit: int(numeric(amount)) if _is_invented(amount) else amount for unit, amount in units.items()}
    return datetime.timedelta(*arguments, **amounts)


def install() -> None:
    _accept_json()
    _accept_uuids()
    setattr(enum.Enum, "_missing_", classmethod(_first_member))
    setattr(frozen_datetime, "timedelta", Frozen("timedelta", (datetime.timedelta,), {"__new__": _timedelta}))
