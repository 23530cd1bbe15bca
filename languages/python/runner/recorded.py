"""Python values as the protocol's `Recorded`, and back."""

from __future__ import annotations

import datetime
import decimal
import enum
import inspect
import io
import logging
import math
import os
import re
import types
import uuid
from collections.abc import Callable, Mapping
from typing import Any

DEEPEST = 24
ADDRESS = re.compile(r" at 0x[0-9a-f]+")
_MACHINERY = (types.ModuleType, logging.Logger, io.IOBase)


def _tag(name: str, value: Any) -> dict[str, Any]:
    return {"$": name, "value": value}


_SCALARS: list[tuple[Any, Callable[[Any], Any]]] = [
    (enum.Enum, lambda member: encode(member.value)),
    ((bool, int, type(None)), lambda value: value),
    ((float, decimal.Decimal), lambda number: float(number) if math.isfinite(number) else {"$": "NaN"}),
    (str, lambda text: ADDRESS.sub("", text)),
    ((bytes, bytearray), lambda data: data.decode(errors="replace")),
    (datetime.date, lambda date: _tag("date", date.isoformat())),
    ((uuid.UUID, os.PathLike, datetime.timedelta, datetime.time, datetime.tzinfo), str),
    (BaseException, lambda error: _tag("error", encode(f"{type(error).__name__}: {error}"))),
    (type, lambda kind: _tag("opaque", kind.__name__)),
]


def fields_of(instance: Any) -> dict[str, Any]:
    own = getattr(instance, "__dict__", None) or {
        name: getattr(instance, name, None) for name in getattr(type(instance), "__slots__", ())
    }
    # SDKs keep a payload behind private names: some its unknown fields, others all of it.
    hidden = own.get("_data") or own.get("_data_store") or getattr(instance, "__pydantic_extra__", None)
    public = {name: value for name, value in own.items() if not name.startswith("_")}
    return {**public, **hidden} if isinstance(hidden, dict) else public


def encode(value: Any, parents: tuple[int, ...] = ()) -> Any:
    kind = type(value)
    if hasattr(kind, "__recorded__"):
        return kind.__recorded__(value)
    for kinds, convert in _SCALARS:
        if issubclass(kind, kinds):
            return convert(value)
    if inspect.isroutine(value):
        return {"$": "function"}
    if id(value) in parents or len(parents) > DEEPEST or isinstance(value, _MACHINERY):
        return _tag("opaque", kind.__name__)

    inside = (*parents, id(value))
    if isinstance(value, (list, tuple)):
        return [encode(item, inside) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted((encode(item, inside) for item in value), key=repr)
    fields = value if isinstance(value, Mapping) else fields_of(value)
    if not fields and fields is not value:
        return _tag("opaque", kind.__name__)
    return {str(key): encode(item, inside) for key, item in fields.items()}


def decode(value: Any) -> Any:
    if isinstance(value, list):
        return [decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("$") == "date" and value.get("value"):
        return datetime.datetime.fromisoformat(value["value"].replace("Z", "+00:00"))
    return None if "$" in value else {key: decode(item) for key, item in value.items()}
