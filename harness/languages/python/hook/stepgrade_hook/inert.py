"""The top-level statements that only bind names: they call nothing, and come out the same in every job."""

from __future__ import annotations

import ast
import sys

from .source import QUIET, Source, Statement

PLAIN_PARTS = (
    *(ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Name, ast.Subscript, ast.UnaryOp),
    *(ast.Assign, ast.AnnAssign, ast.Expr, ast.arguments, ast.arg, ast.expr_context, ast.unaryop),
)
MAIN_TEST = ast.dump(ast.parse('__name__ == "__main__"', mode="eval").body)


def is_inert(node: ast.AST) -> bool:
    if isinstance(node, ast.Import):
        return all(is_loaded(alias.name) for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        # Each job has its own sys.argv.
        return not node.level and node.module != "sys" and is_loaded(node.module)
    return not getattr(node, "decorator_list", None) and all(isinstance(part, PLAIN_PARTS) for part in parts_run(node))


def parts_run(node: ast.AST) -> list[ast.AST]:
    """All of a statement but a function's body."""
    roots = [node.args, node.returns] if isinstance(node, ast.FunctionDef) else [node]
    return [part for root in roots if root for part in ast.walk(root)]


def names_read(statements: list[Statement]) -> set[str]:
    nodes = [statement.node.test if is_main_guard(statement.node) else statement.node for statement in statements]
    parts = [part for node in nodes for part in parts_run(node)]
    return {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)}


def is_loaded(module: str) -> bool:
    return module in QUIET and module in sys.modules


def is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and not node.orelse and ast.dump(node.test) == MAIN_TEST


def run_head(source: Source, names: dict[str, object]) -> int:
    """Runs a file's statements up to the first that is not inert, and gives their number."""
    for count, statement in enumerate(source.statements):
        if not (is_inert(statement.node) or (is_main_guard(statement.node) and names["__name__"] != "__main__")):
            return count
        exec(statement.code, names)
    return len(source.statements)
