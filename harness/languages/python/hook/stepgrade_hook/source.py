"""Compiles a program's file: whole, and one top-level statement at a time for jobs that must step in between them."""

from __future__ import annotations
import __future__

import ast
import io
import os
import sys
from collections.abc import Iterator
from functools import cached_property
from types import CodeType

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)
# Modules through which a program cannot read or print behind the hook's back.
QUIET = set(
    """__future__ abc bisect collections copy csv dataclasses datetime decimal enum fractions functools heapq itertools
    json math operator random re statistics string sys textwrap time typing""".split()
)

# A cached file is used only while its bytes are the same.
compiled: dict[str, Source] = {}
# The modules that were loaded from the program's folder, in order.
module_names: list[str] = []


def compile_quietly(code: bytes | ast.Module, path: str, flags: int = 0) -> CodeType | ast.Module:
    """Python's warnings about the source would reach only the first job of several, so they reach none."""
    stderr, sys.stderr = sys.stderr, io.StringIO()
    try:
        return compile(code, path, "exec", flags, dont_inherit=True)
    finally:
        sys.stderr = stderr


def statements_in(node: ast.AST) -> Iterator[ast.AST]:
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for inner in getattr(node, field, ()):
            yield inner
            yield from statements_in(inner)


def names_bound_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    else:
        for inner in ast.iter_child_nodes(node):
            yield from names_bound_by(inner)


class Statement:
    def __init__(self, node: ast.stmt, code: CodeType, precedes_definition: bool) -> None:
        self.node, self.code = node, code
        self.line, self.column = node.lineno, node.col_offset
        self.binds = set(names_bound_by(node))
        self.declares = isinstance(node, DEFINITIONS + IMPORTS)
        self.assigns = isinstance(node, ASSIGNMENTS)
        self.precedes_definition = precedes_definition


class Source:
    def __init__(self, path: str, data: bytes) -> None:
        if b"\0" in data:
            raise SyntaxError(
                "source code cannot contain null bytes", (path, data.split(b"\0")[0].count(b"\n") + 1, 0, "")
            )
        self.path, self.data = path, data
        self.is_notebook = data.startswith(b"# %% Code cell ")
        try:
            self.code = compile_quietly(self.tree if self.is_notebook else data, path)
        except SyntaxError as error:
            # An error about the encoding names no file.
            error.filename = path
            raise

    @cached_property
    def tree(self) -> ast.Module:
        tree = compile_quietly(self.data, self.path, ast.PyCF_ONLY_AST)
        if not self.is_notebook:
            return tree
        from .notebook import adapted

        return adapted(tree, self.data, names_bound_by)

    @cached_property
    def statements(self) -> list[Statement]:
        body, flags = self.tree.body, self.code.co_flags & __future__.annotations.compiler_flag
        last_definition = max((index for index, node in enumerate(body) if isinstance(node, DEFINITIONS)), default=0)
        return [
            Statement(node, compile_quietly(ast.Module([node], []), self.path, flags), index < last_definition)
            for index, node in enumerate(body)
            # A later string does nothing, but compiled alone it would become the docstring.
            if index == 0 or not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        ]

    @cached_property
    def imports(self) -> set[str]:
        nodes = [node for node in statements_in(self.tree) if isinstance(node, IMPORTS)]
        dotted = [getattr(node, "module", None) or alias.name for node in nodes for alias in node.names]
        return {name.partition(".")[0] for name in dotted}

    @cached_property
    def makes_class(self) -> bool:
        return any(isinstance(node, ast.ClassDef) for node in statements_in(self.tree))

    @cached_property
    def makes_set(self) -> bool:
        is_named = self.has_name("set") or self.has_name("frozenset")
        return is_named or any(isinstance(node, (ast.Set, ast.SetComp)) for node in ast.walk(self.tree))

    def has_name(self, name: str) -> bool:
        codes = [self.code]
        for code in codes:
            codes += [value for value in code.co_consts if isinstance(value, CodeType)]
        return any(name in code.co_names for code in codes)

    @cached_property
    def is_quiet(self) -> bool:
        """Whether its output may be held back. This decides only how fast it runs."""
        beside = os.path.dirname(self.path)
        loud = [name for name in self.imports - QUIET if not os.path.exists(f"{beside}/{name}.py")]
        return not loud and not self.has_name("__import__")


def read(path: str) -> Source:
    with io.FileIO(path) as file:
        data = file.readall()
    if path not in compiled or compiled[path].data != data:
        compiled[path] = Source(path, data)
    return compiled[path]


def warm(main: str) -> None:
    """Compiles the program and imports its harmless modules once, for all the jobs to come."""
    paths = [os.path.abspath(main)]
    for path in paths:
        try:
            source = read(path)
            source.statements, source.is_quiet, source.makes_class and source.makes_set  # noqa: B018
        except (SyntaxError, ValueError, OSError, RecursionError, MemoryError):
            continue  # The job meets the same error, and reports it.
        for name in source.imports:
            own = os.path.join(os.path.dirname(path), f"{name}.py")
            if not os.path.exists(own):
                if name in QUIET:
                    __import__(name)
            elif own not in paths:
                paths.append(own)
