"""A case's `code`: Python statements, which see the main file's names and cannot rebind them."""

from __future__ import annotations

import ast
from collections.abc import Callable
from types import ModuleType

FILE = "<case>"


class Names(dict):
    """The case's own variables, and behind them the program's as they are at the moment."""

    def __init__(self, main: ModuleType, own: dict[str, object]) -> None:
        super().__init__(own, __name__="case")
        self.main = main

    def __missing__(self, name: str) -> object:
        return vars(self.main)[name]


def run(text: str, names: Names, calls: Callable[[str], None]) -> object:
    """Gives the value of the last statement. `calls` is first told each dotted name that a statement calls."""
    value = None
    for statement in ast.parse(text, FILE).body:
        # The outermost comes last.
        for node in reversed(list(ast.walk(statement))):
            if isinstance(node, ast.Call) and isinstance(node.func, (ast.Name, ast.Attribute)):
                calls(ast.unparse(node.func))
        if isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), FILE, "eval", dont_inherit=True), names)
        else:
            value = exec(compile(ast.Module([statement], []), FILE, "exec", dont_inherit=True), names)
    return value
