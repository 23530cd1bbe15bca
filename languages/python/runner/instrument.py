"""Rewrites a file of the application so that it reports to hooks.py. Line numbers stay as they were."""

from __future__ import annotations

import ast
from typing import Any

from .probes import locate
from .recorder import HOOKS

_EQUALITIES = (ast.Eq, ast.NotEq, ast.In, ast.NotIn, ast.Is, ast.IsNot)
_FIRST_ARGUMENTS = {("int", 1): "numeric", ("float", 1): "numeric", ("getattr", 3): "optional"}
"""The hook for the first argument of a built-in function, by its name and its number of arguments."""


def _hook(name: str, at: ast.AST, *arguments: Any) -> ast.expr:
    values = [value if isinstance(value, ast.expr) else ast.Constant(value) for value in arguments]
    return ast.copy_location(ast.Call(ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load()), values, []), at)


def _key(node: Any) -> str | None:
    """The member or variable that an expression reads."""
    if isinstance(node, ast.Call) and _key(node.func) in ("get", "getenv") and node.args:
        node = node.args[0]
    elif isinstance(node, ast.Subscript):
        node = node.slice
    elif isinstance(node, (ast.Attribute, ast.Name)):
        return node.attr if isinstance(node, ast.Attribute) else node.id
    else:
        return None
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _bound_names(node: ast.AST) -> list[str]:
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        return [node.name]
    if isinstance(node, ast.alias):
        return [(node.asname or node.name).partition(".")[0]]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    return [name for child in ast.iter_child_nodes(node) for name in _bound_names(child)]


def _conditions(test: ast.expr) -> list[ast.expr]:
    if isinstance(test, ast.BoolOp):
        return [condition for value in test.values for condition in _conditions(value)]
    return _conditions(test.operand) if isinstance(test, ast.UnaryOp) else [test]


class _Rewriter(ast.NodeTransformer):
    def __init__(self, probes: dict[ast.AST | None, list[int]], secret_prefix: str | None) -> None:
        self.probes = probes
        self.secret_prefix = secret_prefix
        self.tested: set[ast.AST] = set()

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, (ast.If, ast.IfExp)):
            self.tested.update(_conditions(node.test))
        key = _key(node) if node in self.tested else None
        rewritten = super().visit(node)
        if key:
            rewritten = _hook("tested", node, key, rewritten)
        if node not in self.probes:
            return rewritten
        indexes = tuple(self.probes[node])
        if isinstance(node, ast.stmt):
            return [ast.copy_location(ast.Expr(_hook("probe", node, indexes, None)), node), rewritten]
        return _hook("probe", node, indexes, rewritten)

    def visit_match_case(self, node: Any) -> Any:
        pattern, node.pattern = node.pattern, None
        self.generic_visit(node)
        node.pattern = pattern
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> Any:
        node.values = [part if isinstance(part, ast.Constant) else self.visit(part) for part in node.values]
        return node

    def visit_Constant(self, node: ast.Constant) -> Any:
        prefix, text = self.secret_prefix, node.value
        is_secret = prefix and isinstance(text, str) and text.startswith(prefix) and text != prefix
        return _hook("secret", node) if is_secret else node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        is_probed = node.value in self.probes and isinstance(node.ctx, ast.Store)
        self.generic_visit(node)
        if is_probed:
            node.value = _hook("configured", node.value, node.value, node.attr)
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        method = node.func
        self.generic_visit(node)
        if isinstance(method, ast.Attribute):
            method.value = _hook("callee", method.value, method.value)
        elif isinstance(method, ast.Name) and (hook := _FIRST_ARGUMENTS.get((method.id, len(node.args)))):
            first = node.args[0]
            node.args[0] = first if isinstance(first, ast.Starred) else _hook(hook, first, first)
        return node

    def visit_Compare(self, node: ast.Compare) -> Any:
        key = _key(node.left)
        self.generic_visit(node)
        if not (key and len(node.ops) == 1 and isinstance(node.ops[0], _EQUALITIES)):
            return node
        node.left = _hook("left", node.left, key, node.left)
        node.comparators = [_hook("right", node, node.comparators[0])]
        return node

    def visit_Await(self, node: ast.Await) -> Any:
        node.value = _hook("awaitable", node, self.visit(node.value))
        return node

    def visit_Raise(self, node: ast.Raise) -> Any:
        self.generic_visit(node)
        node.exc = node.exc and _hook("raised", node, node.exc)
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> Any:
        self.generic_visit(node)
        node.type = node.type and _hook("catches", node.type, node.type)
        node.body.insert(0, ast.copy_location(ast.Expr(_hook("caught", node)), node))
        return node

    def visit_ClassDef(self, node: Any) -> Any:
        self.generic_visit(node)
        node.decorator_list = [_hook("decorator", decorator, decorator) for decorator in node.decorator_list]
        return node

    def visit_FunctionDef(self, node: Any) -> Any:
        self.visit_ClassDef(node)
        node.decorator_list.append(_hook("defined", node, node.lineno))
        return node

    visit_AsyncFunctionDef = visit_FunctionDef


def _is_preamble(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or (isinstance(statement, ast.ImportFrom) and statement.module == "__future__")


def _guard(scope: ast.Module | ast.ClassDef) -> None:
    for index, statement in enumerate(scope.body):
        if isinstance(statement, ast.ClassDef):
            _guard(statement)
        if not _is_preamble(statement):
            guard = ast.withitem(_hook("TopLevel", statement, tuple(_bound_names(statement))), None)
            scope.body[index] = ast.copy_location(ast.With([guard], [statement]), statement)


def instrument(tree: ast.Module, probes: dict[int, dict[str, Any]], secret_prefix: str | None) -> ast.Module:
    """`probes` are this file's, by their index. A literal that starts with `secret_prefix` becomes the run's secret."""
    places: dict[ast.AST | None, list[int]] = {}
    for index, probe in probes.items():
        places.setdefault(locate(tree, probe), []).append(index)
    _Rewriter(places, secret_prefix).visit(tree)
    _guard(tree)
    return ast.fix_missing_locations(tree)
