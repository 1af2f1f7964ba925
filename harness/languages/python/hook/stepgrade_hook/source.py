"""Compiles a student's file one top-level statement at a time, and finds those that start the program."""

from __future__ import annotations
import __future__

import _ast as ast
import os

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)
READS = {"input", "stdin", "getpass"}
# Modules through which a program cannot read or print behind the hook's back.
QUIET = {"__future__", "collections", "dataclasses", "enum", "math", "random", "re", "string", "sys", "time", "typing"}
# A cached file is used only while its bytes are the same.
compiled: dict[str, Source] = {}
warmed = False


def walk(node: ast.AST) -> list[ast.AST]:
    nodes = [node]
    for current in nodes:
        for field in current._fields:
            value = getattr(current, field, None)
            if isinstance(value, ast.AST):
                nodes.append(value)
            elif type(value) is list:
                nodes.extend(item for item in value if isinstance(item, ast.AST))
    return nodes


def is_stub(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


class Statement:
    def __init__(self, node: ast.stmt, path: str, flags: int) -> None:
        self.node = node
        self.code = compile(ast.Module([node], []), path, "exec", flags, dont_inherit=True)
        self.names: set[str] = set()
        self.binds: set[str] = set()
        self.imports: set[str] = set()
        self.stubs: set[int] = set()
        self.loops = self.calls = self.starts = False
        for inner in walk(node):
            self.note(inner)
        if isinstance(node, DEFINITIONS):
            self.binds = {node.name}

    def note(self, node: ast.AST) -> None:
        kind = type(node)
        if kind is ast.Name:
            (self.binds if type(node.ctx) is ast.Store else self.names).add(node.id)
        elif kind is ast.Attribute:
            self.names.add(node.attr)
        elif kind is ast.Call:
            self.calls = True
        elif kind is ast.While:
            self.loops = True
        elif kind is ast.FunctionDef:
            self.binds.add(node.name)
            if all(map(is_stub, node.body)):
                self.stubs.add(node.lineno)
        elif kind is ast.Import or kind is ast.ImportFrom:
            modules = [alias.name for alias in node.names] if kind is ast.Import else [node.module or ""]
            self.imports.update(module.partition(".")[0] for module in modules)
            self.binds.update(alias.asname or alias.name for alias in node.names)


class Source:
    def __init__(self, path: str, data: bytes) -> None:
        self.data = data
        tree = compile(data, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        flags = 0
        for node in tree.body:
            if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                flags |= __future__.annotations.compiler_flag * any(a.name == "annotations" for a in node.names)
        self.statements = [Statement(node, path, flags) for node in tree.body]
        self.imports = set().union(*(statement.imports for statement in self.statements))
        self.stubs = set().union(*(statement.stubs for statement in self.statements))
        self.quiet = all(name in QUIET or os.path.exists(f"{name}.py") for name in self.imports)
        self.mark_starts()

    def reaching(self, names: set[str], loops: bool) -> set[str]:
        """The given names, and the functions that lead to them or, with `loops`, to a while loop."""
        found, size = set(names), -1
        while len(found) != size:
            size = len(found)
            for statement in self.statements:
                if isinstance(statement.node, DEFINITIONS) and (statement.names & found or (loops and statement.loops)):
                    found.add(statement.node.name)
        return found

    def mark_starts(self) -> None:
        reading, running = self.reaching(READS, False), self.reaching(READS | {"main"}, True)
        for statement in self.statements:
            node = statement.node
            if isinstance(node, DEFINITIONS) or "__name__" in statement.names or not statement.calls:
                continue
            if statement.names & {"reconfigure", "TextIOWrapper"}:
                continue
            statement.starts = bool(statement.names & (reading if isinstance(node, ASSIGNMENTS) else running))


def read(path: str) -> Source:
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        data = os.read(descriptor, os.fstat(descriptor).st_size)
    finally:
        os.close(descriptor)
    if path not in compiled or compiled[path].data != data:
        compiled[path] = Source(path, data)
    return compiled[path]


def warm(main: str) -> None:
    """Compiles the program and imports its harmless modules once, for all the jobs to come."""
    global warmed
    paths = [os.path.abspath(main)]
    warmed = True
    for path in paths:
        try:
            imports = read(path).imports
        except (SyntaxError, ValueError, OSError, RecursionError, MemoryError):
            continue  # The job meets the same error, and reports it.
        for name in imports:
            own = os.path.join(os.path.dirname(path), f"{name}.py")
            if not os.path.exists(own):
                if name in QUIET:
                    __import__(name)
            elif own not in paths:
                paths.append(own)
