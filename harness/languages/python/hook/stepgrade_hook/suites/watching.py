"""Compiles the course's files so that their calls of the student's code, and what they compare, are seen."""

from __future__ import annotations

import ast
import builtins
import os
import reprlib
from collections import deque
from collections.abc import Callable
from types import MethodType

from .. import loader, source
from ..calls import defined_at
from . import gradescope

# No program can spell these.
CALL, KEEP = "@call", "@keep"
# A test that makes more calls than this may be timing them.
MOST_DESCRIBED = 200
PLAIN = (int, float, complex, str, bytes, bool, type(None))
CONTAINERS = (list, tuple, dict, set, frozenset)

brief = reprlib.Repr()
brief.maxstring = brief.maxother = brief.maxlong = 100
brief.maxlist = brief.maxtuple = brief.maxset = brief.maxfrozenset = brief.maxdict = 20
# The student's own __repr__ must not run unasked.
brief.repr_instance = lambda value, _: repr(value) if type(value) in PLAIN else f"<{type(value).__name__}>"

Place = tuple[str, int]


class Call:
    """One call of the student's code by a test."""

    def __init__(self, site: int, function: Callable, args: tuple, named: dict) -> None:
        self.path, self.node = sites[site]
        self.function, self.args, self.named = function, args, named
        self.has_returned, self.result = False, None
        self.texts: tuple[list[str | None], dict[str, str]] | None = None

    def note_arguments(self) -> None:
        self.texts = self.texts or (
            [brief.repr(arg) if type(arg) in PLAIN + CONTAINERS else None for arg in self.args],
            {key: brief.repr(value) for key, value in self.named.items()},
        )

    def describe(self) -> dict:
        name = ast.unparse(self.node.func)
        if isinstance(self.node.func, ast.Name) or not isinstance(self.function, MethodType):
            name = getattr(self.function, "__name__", name)
        self.note_arguments()
        plain, named = self.texts
        # An object is shown as the test wrote it.
        written = [ast.unparse(arg) for arg in self.node.args if not isinstance(arg, ast.Starred)]
        written = written if len(written) == len(self.args) else map(brief.repr, self.args)
        parts = [*(text or other for text, other in zip(plain, written)), *map("=".join, named.items())]
        text = f"{name}({', '.join(parts)})"
        return {"name": name.rpartition(".")[2], "text": text, "at": defined_at(self.function)}


sites: list[tuple[str, ast.Call]] = []
# The conditions that must hold, by their statement's place, and the last values of their operands.
conditions: dict[Place, tuple[ast.expr, list[int]]] = {}
operands: dict[int, object] = {}
calls: deque[Call] = deque(maxlen=20)
call_count = 0
# The last of unittest's assertions that failed: the method, its arguments, and its error.
failed: list[tuple[Callable, tuple, dict, BaseException]] = []


def forget() -> None:
    global call_count
    call_count = 0
    for memory in (operands, calls, failed):
        memory.clear()


def keep(number: int, value: object) -> object:
    operands[number] = value
    return value


def watch(site: int, function: Callable) -> Callable:
    def assertion(*args: object, **named: object) -> object:
        try:
            return function(*args, **named)
        except AssertionError as error:
            failed[:] = [(function, args, named, error)]
            raise

    def own(*args: object, **named: object) -> object:
        global call_count
        call, call_count = Call(site, function, args, named), call_count + 1
        # The function may change what it is given.
        if call_count <= MOST_DESCRIBED and any(type(arg) in CONTAINERS for arg in (*args, *named.values())):
            call.note_arguments()
        calls.append(call)
        call.result = function(*args, **named)
        call.has_returned = True
        return call.result

    kind = type(function)
    if kind is MethodType and getattr(function, "__module__", None) == "unittest.case":
        return assertion if function.__name__.startswith("assert") else function
    return own if (kind in (type(watch), MethodType) or issubclass(kind, type)) and defined_at(function) else function


class Rewriter(ast.NodeTransformer):
    kept = 0

    def __init__(self, path: str, folder: str) -> None:
        self.path, self.folder = path, folder

    def through(self, name: str, number: int, node: ast.expr) -> ast.expr:
        parts = [ast.copy_location(part, node) for part in (ast.Name(name, ast.Load()), ast.Constant(number))]
        return ast.copy_location(ast.Call(parts[0], [parts[1], node], []), node)

    def condition(self, node: ast.expr, line: int) -> ast.expr:
        """The condition, with each side of its comparison kept, or else the whole of it."""
        numbers = [Rewriter.kept, Rewriter.kept + 1]
        Rewriter.kept += 2
        conditions[self.path, line] = (node, numbers)
        if is_comparison(node):
            sides = zip(numbers, (node.left, *node.comparators))
            left, right = (self.through(KEEP, number, self.visit(side)) for number, side in sides)
            return ast.copy_location(ast.Compare(left, node.ops, [right]), node)
        if is_negation(node):
            return ast.copy_location(
                ast.UnaryOp(node.op, self.through(KEEP, numbers[0], self.visit(node.operand))), node
            )
        return self.through(KEEP, numbers[0], self.visit(node))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Works on a copy, since messages quote the tree as it was written."""
        fields = {}
        for name, value in ast.iter_fields(node):
            if isinstance(value, list):
                value = [self.visit(item) if isinstance(item, ast.AST) else item for item in value]
            elif isinstance(value, ast.AST) and name not in ("annotation", "returns", "pattern"):
                value = self.visit(value)
            fields[name] = value
        return ast.copy_location(type(node)(**fields), node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        text = node.value
        for folder in gradescope.FOLDERS if isinstance(text, str) else ():
            text = text.replace(folder, self.folder)
        return node if text is node.value else ast.copy_location(ast.Constant(text), node)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        message = node.msg and self.visit(node.msg)
        return ast.copy_location(ast.Assert(self.condition(node.test, node.lineno), message), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        call = self.generic_visit(node)
        if getattr(node.func, "attr", None) == "assertTrue" and node.args and is_comparison(node.args[0]):
            call.args[0] = self.condition(node.args[0], node.lineno)
        sites.append((self.path, node))
        call.func = self.through(CALL, len(sites) - 1, call.func)
        return call


def is_comparison(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and len(node.ops) == 1


def is_negation(node: ast.AST) -> bool:
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)


# The course's files that have been compiled so.
rewritten: set[str] = set()


def courses_files(stem: str, folder: str) -> list[str]:
    """The course's sources that make up a module or a package."""
    paths = [f"{stem}.py", *(os.path.join(stem, name) for name in (os.listdir(stem) if os.path.isdir(stem) else ()))]
    sources = [path for path in paths if path.endswith(".py") and os.path.isfile(path)]
    return [path for path in sources if loader.is_provided(os.path.relpath(path, folder).replace(os.sep, "/"))]


def compile_tests(path: str, folder: str) -> set[str]:
    """Compiles a test file and the course's files that it leads to. Gives the other modules that they import."""
    vars(builtins).update({CALL: watch, KEEP: keep})
    above = [os.path.dirname(path)]
    while len(above[-1]) > len(folder):
        above.append(os.path.dirname(above[-1]))
    paths = [path, *(file for each in above for file in courses_files(os.path.join(each, "conftest"), folder))]
    others = set()
    for each in paths:
        if each in rewritten:
            continue
        try:
            read = source.read(each)
            read.code = source.compile_quietly(Rewriter(each, folder).visit(read.tree), each)
        except (SyntaxError, RecursionError):
            continue  # The job meets the same error, or runs the file as it is.
        rewritten.add(each)
        for name in read.imports:
            stems = [os.path.join(place, name) for place in [os.path.dirname(each), *above]]
            found = [file for stem in dict.fromkeys(stems) for file in courses_files(stem, folder)]
            paths += found
            if not found:
                others.add(name)
    return others


def statement_at(path: str, line: int) -> ast.stmt | None:
    """The innermost statement of a course's file that holds this line."""
    nodes = source.statements_in(source.compiled[path].tree)
    holding = [node for node in nodes if isinstance(node, ast.stmt) and node.lineno <= line <= node.end_lineno]
    return holding[-1] if holding else None
