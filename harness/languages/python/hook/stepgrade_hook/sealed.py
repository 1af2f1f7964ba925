"""Proves, where it can, that a top level which hangs has seen nothing that differs from one case to the next."""

from __future__ import annotations

import ast
import builtins

from .source import IMPORTS, Source

# Nothing in these leads to files, arguments, chance, or a variable that the code does not name.
MODULES = {"math", "string", "time"}
BUILT_INS = set(
    """__name__ abs all any bool chr dict divmod enumerate filter float input int isinstance len list map max min ord
    pow print range reversed round set sorted str sum tuple zip""".split()
)
# What leads to frames, or to an attribute by its name in a string.
OPENINGS = ("_", "gi_", "cr_", "ag_", "tb_", "f_", "Formatter", "format")


def is_open(name: str) -> bool:
    if name in BUILT_INS:
        return False
    found = getattr(builtins, name, None)
    is_error = isinstance(found, type) and issubclass(found, BaseException)
    return name.startswith("__") or (hasattr(builtins, name) and not is_error)


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def names_used(source: Source, line: int) -> list[str] | None:
    """The names in all that can have run by this line of the top level. None, if it can have looked further."""
    waiting: list[ast.AST] = [node for node in source.tree.body if first_line(node) <= line]
    bodies: list[ast.FunctionDef] = []
    used: set[str] = set()
    imported: set[str] = set()
    while waiting:
        node = waiting.pop()
        inner = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.FunctionDef) and not node.decorator_list and node in source.tree.body:
            # Its body can run only if other code names it.
            bodies.append(node)
            inner = [part for part in inner if part not in node.body]
        elif isinstance(node, IMPORTS):
            for alias in node.names:
                if alias.name.startswith(("*", *OPENINGS)):
                    return None
                if (getattr(node, "module", None) or alias.name) not in MODULES:
                    imported.add(alias.asname or alias.name.partition(".")[0])
        elif isinstance(node, ast.Attribute) and node.attr.startswith(OPENINGS):
            return None
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            used.add(node.target.id)
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            used.add(node.id)
        waiting += inner
        if not waiting:
            waiting = [part for function in bodies if function.name in used for part in function.body]
            bodies = [function for function in bodies if function.name not in used]
    return None if used & imported or any(map(is_open, used)) else sorted(used)
