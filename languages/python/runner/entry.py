"""Finds the entry point, calls it, and says how that ended."""

from __future__ import annotations

import ast
import asyncio
import contextlib
import functools
import importlib
import inspect
import itertools
import os
from collections.abc import Iterator
from typing import Any

from libraries.python.interface import SHIMS
from libraries.python.web_responses import Response, as_response, error_response, outcome_of

from . import hooks, own_state, undocumented
from .loader import Loader, module_name, parse
from .parameters import call, settle
from .recorded import encode
from .recorder import Stop, recorder
from .stand_in import StandIn

MOST_ITEMS = 200
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ROUTES = {"route", "get", "post", "put", "patch", "delete"}


def _definitions(node: ast.AST, outer: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    """Each function, after the classes and functions around it."""
    for child in ast.iter_child_nodes(node):
        chain = (*outer, child) if isinstance(child, _DEFINITIONS) else outer
        if chain is not outer and not isinstance(child, ast.ClassDef):
            yield chain
        if not isinstance(child, ast.expr):
            yield from _definitions(child, chain)


@functools.cache
def _functions_of(file: str) -> list[tuple[Any, ...]]:
    return list(_definitions(parse(file)))


def _file_of(entry: dict[str, Any]) -> str:
    return os.path.join(str(recorder.setup["root"]), *entry["file"].split("/"))


def read_ahead(entry: dict[str, Any]) -> None:
    """Called before the fork, so that later runs of the same file need not parse it. A failure recurs in the run."""
    with contextlib.suppress(Exception):
        _functions_of(_file_of(entry))


def _find(file: str, entry: dict[str, Any]) -> tuple[Any, ...]:
    def distance(chain: tuple[Any, ...]) -> tuple[bool, bool]:
        first = min(part.lineno for part in (chain[-1], *chain[-1].decorator_list))
        dotted = "".join(f".{node.name}" for node in chain)
        return not first <= entry.get("line", 0) <= chain[-1].lineno, not dotted.endswith(f".{entry.get('name')}")

    chain = min(_functions_of(file), key=distance, default=None)
    if chain is None or all(distance(chain)):
        raise Stop(f"{entry['file']} has no function {entry.get('name') or 'on line ' + str(entry['line'])}.")
    return chain


async def _instantiate(kind: type) -> Any:
    try:
        return await call(kind)
    except Exception:
        if recorder.hits:
            raise
        fallback = {"__getattr__": lambda _, name: StandIn(f"{kind.__name__}().{name}")}
        concrete: Any = type(kind)(kind.__name__, (kind,), fallback)
        concrete.__abstractmethods__ = frozenset()
        return object.__new__(concrete)


async def _call_definition(file: str, node: Any, owner: Any, given: Any = None) -> Any:
    function = hooks.functions.get((file, node.lineno))
    if function is None:
        raise Stop(f"{node.name} was never defined when {recorder.relative(file)} ran.")
    first = next(iter(inspect.signature(function).parameters), None)
    bound: tuple[Any, ...] = ()
    if isinstance(owner, type) and first in ("self", "cls"):
        bound = (owner if first == "cls" else await _instantiate(owner),)
        own_state.watch(bound[0])
    return await call(function, given, bound)


async def _drain(value: Any) -> Any:
    if inspect.isasyncgen(value):
        items = []
        async for item in value:
            items.append(item)
            if len(items) >= MOST_ITEMS:
                break
        return items
    return list(itertools.islice(value, MOST_ITEMS)) if inspect.isgenerator(value) else value


async def _through_decorators(decorated: Any) -> Any:
    """The application's own decorators may parse the request or handle errors. They may also bar the way."""
    hits, effects = len(recorder.hits), len(recorder.effects)
    try:
        value = await _drain(await call(decorated, recorder.run["arguments"]))
    except Exception:
        if len(recorder.hits) > hits:
            raise
    if len(recorder.hits) > hits:
        return value
    del recorder.effects[effects:]
    return Stop


async def _finish_background_work() -> None:
    """What a handler left for after its response is part of what it does."""
    for task in recorder.after_response:
        with recorder.swallowing():
            await settle(task())
    while asyncio._get_running_loop() and (others := asyncio.all_tasks() - {asyncio.current_task()}):
        for other in sorted(others, key=asyncio.Task.get_name):
            with recorder.swallowing(), contextlib.suppress(asyncio.CancelledError):
                await other


def _is_route(node: Any) -> bool:
    calls = (decorator.func for decorator in node.decorator_list if isinstance(decorator, ast.Call))
    routes = _ROUTES.union(*(shim.route_decorators for shim in SHIMS))
    return any(getattr(function, "attr", None) in routes for function in calls)


async def _invoke(file: str, module: Any, chain: tuple[Any, ...]) -> dict[str, Any]:
    *outer, target = chain
    owner = module
    for node in outer:
        if isinstance(node, ast.ClassDef):
            owner = getattr(owner, node.name, None)
        else:
            # An application factory defines its handlers only when it is called.
            owner = await _call_definition(file, node, owner)

    decorated = None if outer else getattr(module, target.name, None)
    is_wrapped = inspect.isfunction(decorated) and decorated is not hooks.functions.get((file, target.lineno))
    value = await _through_decorators(decorated) if is_wrapped and target.decorator_list else Stop
    if value is Stop:
        value = await _drain(await _call_definition(file, target, owner, recorder.run["arguments"]))

    response = as_response(value)
    is_bare = response.content is value
    response.content = await _drain(response.content)
    await _finish_background_work()
    return {"kind": "returned", "value": encode(value)} if is_bare and not _is_route(target) else outcome_of(response)


def _complete(coroutine: Any, asynchronous: bool) -> Any:
    """Synchronous code runs with no event loop, since it may start one of its own."""
    if asynchronous:
        return asyncio.new_event_loop().run_until_complete(coroutine)
    try:
        while coroutine.send(None) is None:
            pass
    except StopIteration as end:
        return end.value
    raise Stop("It waited for something that only an event loop can give.")


def run_entry(loader: Loader) -> dict[str, Any]:
    entry = recorder.run["entry"]
    file = _file_of(entry)
    try:
        if "name" not in entry and "line" not in entry:
            loader.run_script(file)
            return {"kind": "returned", "value": None}
        chain = _find(file, entry)
        module = importlib.import_module(module_name(file))
        asynchronous = any(isinstance(node, ast.AsyncFunctionDef) for node in chain)
        with own_state.recording_changes():
            outcome: dict[str, Any] = _complete(_invoke(file, module, chain), asynchronous)
        return outcome
    except Stop as stop:
        return {"kind": "incomplete", "reason": str(stop)} if stop.args else {"kind": "returned", "value": None}
    except MemoryError:
        return {"kind": "incomplete", "reason": "It ran out of memory."}
    except BaseException as error:
        if isinstance(error, SystemExit) and not error.code:
            return {"kind": "returned", "value": None}
        undocumented.propose(error)
        response: Response | None = error_response(error)
        return outcome_of(response) if response else {"kind": "threw", "error": recorder.failure(error)}
