"""Finds the expression that each probe stands for in a file's syntax tree."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

_READERS = {"get", "pop", "setdefault"}


def _is_text(node: ast.AST, text: str) -> bool:
    return isinstance(node, ast.Constant) and node.value == text


def _mentions(node: ast.AST, name: str) -> Iterator[tuple[Any, Any, ast.AST]]:
    """The line and column where `node` mentions `name`, and the node whose evaluation proves that it ran.

    For a read that is the object, so that the probe counts even when the read throws, and never on a stand-in.
    """
    if isinstance(node, ast.Attribute) and node.attr == name:
        yield node.end_lineno, (node.end_col_offset or 0) - len(name), node.value
    elif isinstance(node, ast.Subscript) and _is_text(node.slice, name):
        yield node.slice.lineno, node.slice.col_offset, node.value
    elif isinstance(node, ast.Call):
        yield from ((word.lineno, word.col_offset, node.func) for word in node.keywords if word.arg == name)
        if isinstance(node.func, ast.Attribute) and node.func.attr in _READERS:
            yield from ((key.lineno, key.col_offset, node.func.value) for key in node.args[:1] if _is_text(key, name))
        elif isinstance(node.func, ast.Name) and node.func.id in ("getattr", "hasattr"):
            yield from ((key.lineno, key.col_offset, node.args[0]) for key in node.args[1:2] if _is_text(key, name))
    elif isinstance(node, ast.Constant) and node.value == name:
        yield node.lineno, node.col_offset, node
    elif isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load):
        yield node.lineno, node.col_offset, node


def _evaluated(node: ast.AST) -> Iterator[ast.AST]:
    """Parents first. The patterns of a `match` are left out, since no call may stand in one."""
    yield node
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and name != "pattern":
                yield from _evaluated(child)


def locate(tree: ast.Module, probe: dict[str, Any]) -> ast.AST | None:
    """An expression, or else the innermost statement on the probe's line."""
    line, nodes = probe["line"], list(_evaluated(tree))
    mentions = [mention for node in nodes for mention in _mentions(node, probe["name"]) if mention[0] == line]
    # An HTTP client is a stand-in, on which a probe would never count.
    if mentions and not probe.get("isCall"):
        return min(mentions, key=lambda mention: abs(mention[1] - probe["column"]))[2]
    around = [node for node in nodes if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)]
    return around[-1] if around else None
