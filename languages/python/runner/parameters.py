"""Chooses the arguments of an entry point: those that the run gives, and the rest as its framework would."""

from __future__ import annotations

import functools
import inspect
import re
import typing
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import undocumented, web_requests
from .classes import DerivedType
from .data_models import evaluate, invented, is_model
from .generic_sdk import wrap
from .recorder import recorder
from .settings import convert
from .stand_in import StandIn, facts, is_stand_in, resolve
from .web_responses import Response

_EMPTY = inspect.Parameter.empty
_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@dataclass
class Source:
    """FastAPI's `Header(...)`, `Depends(...)` and their kin."""

    kind: str
    default: Any = ...
    alias: str | None = None


@dataclass
class BackgroundTasks:
    tasks: list[Callable[[], Any]] = field(default_factory=list)

    def add_task(self, function: Any, /, *arguments: Any, **keywords: Any) -> None:
        self.tasks.append(functools.partial(function, *arguments, **keywords))


background = BackgroundTasks()


def _source(kind: str) -> Callable[..., Source]:
    return lambda default=..., alias=None, **_: Source(kind, default, alias)


REPLACEMENTS = {
    **{f"fastapi.{kind}": _source(kind) for kind in ("Header", "Query", "Path", "Body", "Form", "Cookie", "File")},
    **dict.fromkeys(("fastapi.Depends", "fastapi.Security"), _source("Depends")),
    **dict.fromkeys(("fastapi.BackgroundTasks", "starlette.background.BackgroundTasks"), BackgroundTasks),
}


def _type_name(annotation: Any) -> str:
    if is_stand_in(annotation):
        return facts(annotation).path
    return str(getattr(annotation, "__forward_arg__", ""))


def _is_lambda_event(name: str, names: list[str]) -> bool:
    return name == "event" and len(names) == 2 and re.fullmatch(r"_*(context|ctx)?", names[1]) is not None


def _provider_value(value: Any, kind: Any) -> Any:
    return kind(**value) if is_model(kind) and isinstance(value, dict) else wrap(undocumented.supplied(value))


def _given(argument: dict[str, Any], name: str, kind: Any, names: list[str]) -> Any:
    is_configured = argument["kind"] == "value" and "type" not in argument
    # `sub: Subscription` is a row where the application has a model of that name.
    if isinstance(kind, DerivedType) and not is_configured:
        return StandIn(f"{kind.__name__}()", kind)
    if argument["kind"] == "value":
        return argument["value"] if is_configured else _provider_value(argument["value"], kind)
    if argument["kind"] == "request":
        return web_requests.lambda_event() if _is_lambda_event(name, names) else web_requests.for_parameter()
    return Response() if argument["kind"] == "response" else resolve(argument["path"])


async def _dependency(provide: Any, name: str) -> Any:
    """The application's own dependency runs. One that cannot, such as a login check, becomes a stand-in."""
    if is_stand_in(provide) or not callable(provide):
        return StandIn(name)
    try:
        value = await call(provide)
        if inspect.isasyncgen(value):
            return await value.__anext__()
        return next(value) if inspect.isgenerator(value) else value
    except Exception:
        if recorder.hits:
            raise
        return StandIn(name)


async def _by_framework(parameter: inspect.Parameter, kind: Any, names: list[str]) -> Any:
    """`_EMPTY` where no framework has a rule for the parameter."""
    name = parameter.name
    extras = getattr(kind, "__metadata__", ()) if not is_stand_in(kind) else ()
    kind = typing.get_args(kind)[0] if extras else kind
    source = next((value for value in (parameter.default, *extras) if isinstance(value, Source)), None)
    if source and source.kind == "Depends":
        return await _dependency(kind if source.default is ... else source.default, name)
    if is_model(kind):
        body = web_requests.Request().parsed()
        return kind(**body) if len(body) else invented(kind, name)
    if source and source.kind == "Body":
        return web_requests.DjangoRequest().body if kind is bytes else web_requests.Request().parsed()
    if source:
        request = web_requests.Request()
        fields = request.headers if source.kind == "Header" else request.args
        return convert(fields.get(source.alias or name, None if source.default is ... else source.default), kind)
    if kind is BackgroundTasks:
        return background
    if kind is Response:
        return Response()
    if _type_name(kind).endswith("Request") or (name in ("request", "req") and kind is _EMPTY):
        return web_requests.for_parameter()
    return web_requests.lambda_event() if _is_lambda_event(name, names) else _EMPTY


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
            value = _given(argument, name, kind, names)
        if parameter.kind is parameter.KEYWORD_ONLY:
            keywords[name] = value
        else:
            arguments.append(value)
    return await settle(function(*arguments, **keywords))


async def settle(value: Any) -> Any:
    return await value if inspect.iscoroutine(value) else value
