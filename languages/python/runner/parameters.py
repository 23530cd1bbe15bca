"""Chooses the arguments of an entry point: those that the run gives, and the rest as its framework would."""

from __future__ import annotations

import inspect
import typing
from typing import Any

from libraries.python import web_requests
from libraries.python.interface import SHIMS, Wanted, evaluate
from libraries.python.web_responses import Response

from . import undocumented
from .classes import DerivedType
from .generic_sdk import wrap
from .recorder import recorder
from .stand_in import StandIn, facts, is_stand_in, resolve

_EMPTY = inspect.Parameter.empty
_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


def _type_name(annotation: Any) -> str:
    if is_stand_in(annotation):
        return facts(annotation).path
    return str(getattr(annotation, "__forward_arg__", ""))


def _provider_value(value: Any, kind: Any) -> Any:
    is_model = any(shim.is_model and shim.is_model(kind) for shim in SHIMS)
    return kind(**value) if is_model and isinstance(value, dict) else wrap(undocumented.supplied(value))


def _given(argument: dict[str, Any], kind: Any) -> Any:
    is_configured = argument["kind"] == "value" and "type" not in argument
    # `sub: Subscription` is a row where the application has a model of that name.
    if isinstance(kind, DerivedType) and not is_configured:
        return StandIn(f"{kind.__name__}()", kind)
    if argument["kind"] == "value":
        return argument["value"] if is_configured else _provider_value(argument["value"], kind)
    if argument["kind"] == "request":
        return web_requests.for_parameter()
    return Response() if argument["kind"] == "response" else resolve(argument["path"])


async def _by_framework(parameter: inspect.Parameter, kind: Any, names: list[str]) -> Any:
    """`_EMPTY` where no framework has a rule for the parameter."""
    name = parameter.name
    extras = getattr(kind, "__metadata__", ()) if not is_stand_in(kind) else ()
    kind = typing.get_args(kind)[0] if extras else kind
    for shim in SHIMS:
        value = (
            await shim.argument(Wanted(name, kind, (parameter.default, *extras), names)) if shim.argument else _EMPTY
        )
        if value is not _EMPTY:
            return value
    if kind is Response:
        return Response()
    if _type_name(kind).endswith("Request") or (name in ("request", "req") and kind is _EMPTY):
        return web_requests.for_parameter()
    return _EMPTY


async def call(function: Any, given: list[dict[str, Any]] | None = None, bound: tuple[Any, ...] = ()) -> Any:
    """`bound` is the `self` or `cls` of a method."""
    namespace = getattr(
        inspect.unwrap(getattr(function, "__init__") if type(function) is type else function), "__globals__", {}
    )
    parameters = list(inspect.signature(function).parameters.values())[len(bound) :]
    names = [parameter.name for parameter in parameters]
    listed = [argument for argument in given or [] if argument.get("name") not in ("self", "cls")]
    by_name = {argument.get("name") or name: argument for name, argument in zip(names, listed)}

    arguments, keywords = list(bound), {}
    for parameter in (parameter for parameter in parameters if parameter.kind not in _VARIADIC):
        name, kind = parameter.name, evaluate(parameter.annotation, namespace)
        argument = by_name.get(name, {"kind": "standIn", "path": name})
        value = await _by_framework(parameter, kind, names) if argument["kind"] != "value" else _EMPTY
        if value is _EMPTY and argument["kind"] == "standIn" and parameter.default is not _EMPTY:
            value = recorder.run["world"]["choices"].get(argument["path"], parameter.default)
            if isinstance(value, bool):
                recorder.hint("standIn", argument["path"], not value, seen=value)
        if value is _EMPTY:
            value = _given(argument, kind)
        if parameter.kind is parameter.KEYWORD_ONLY:
            keywords[name] = value
        else:
            arguments.append(value)
    return await settle(function(*arguments, **keywords))


async def settle(value: Any) -> Any:
    return await value if inspect.iscoroutine(value) else value
