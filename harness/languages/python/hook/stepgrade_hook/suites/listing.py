"""A test function as an entry of the list."""

from __future__ import annotations

import ast
import inspect
import os
import sys

from .. import places, source, wire
from ..calls import unwrapped
from . import gradescope


def is_students(function: object) -> bool:
    """`from solution import *` brings the solution's own tests in too."""
    return getattr(getattr(unwrapped(function), "__code__", None), "co_filename", None) in places.files


def definition_of(function: object, name: str, holder: object) -> tuple[str, ast.stmt] | None:
    """By its name in the class or module that holds it, since a decorator may hide its code. Or else by its code."""
    owner = next((each for each in getattr(holder, "__mro__", ()) if name in vars(each)), holder)
    path = getattr(sys.modules.get(owner.__module__) if isinstance(owner, type) else owner, "__file__", None)
    tree = source.compiled[path].tree if path in source.compiled else ast.Module([], [])
    classes = [node for node in source.statements_in(tree) if getattr(node, "name", None) == owner.__name__]
    for scope in classes if isinstance(owner, type) else [tree]:
        for node in reversed(scope.body):
            if isinstance(node, source.DEFINITIONS) and node.name == name:
                return path, node
    code = getattr(unwrapped(function), "__code__", None)
    if code and code.co_filename in source.compiled:
        for node in source.statements_in(source.compiled[code.co_filename].tree):
            if isinstance(node, source.DEFINITIONS) and first_line(node) == code.co_firstlineno:
                return code.co_filename, node
    return None


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *node.decorator_list])


def entry(key: str, function: object, name: str, holder: object, folder: str, parameters: str = "") -> dict:
    summary = inspect.cleandoc(getattr(function, "__doc__", None) or "").partition("\n")[0]
    title = f"{summary} {parameters}".strip() if summary else name + parameters
    path, node = definition_of(function, name, holder) or ("", None)
    span = node and {
        "file": path[len(folder) :].replace(os.sep, "/"),
        "line": first_line(node),
        "lastLine": node.end_lineno,
    }
    return wire.present({"id": key, **gradescope.marks_of(function, title), "span": span})
