"""Doctests. The examples come from the course's copy of a file, and are run on the student's."""

from __future__ import annotations

import ast
import builtins
import doctest
import os
import sys
from collections.abc import Iterator
from importlib import import_module

from .. import source
from ..calls import defined_at
from ..loader import Loader
from .assertions import Assertion
from .outcomes import LONGEST_TEXT, Reporter, comparison_of

parser = doctest.DocTestParser()


def warm(folder: str) -> None:
    """Importing doctest is all that it takes."""


def docstrings(node: ast.AST, name: str) -> Iterator[tuple[str, str]]:
    yield name, ast.get_docstring(node, clean=False) or ""
    for inner in node.body if isinstance(node, (ast.Module, ast.ClassDef)) else ():
        if isinstance(inner, source.DEFINITIONS):
            yield from docstrings(inner, f"{name}.{inner.name}" if isinstance(node, ast.ClassDef) else inner.name)


def listed(path: str, program: Loader) -> list[dict]:
    if path.endswith(".py"):
        texts = dict(docstrings(source.read(path).tree, os.path.basename(path)))
    else:
        with open(path, encoding="utf-8-sig") as file:
            texts = {os.path.basename(path): file.read()}
    return [
        {"id": name, "name": name, "text": text}
        for name, text in texts.items()
        if any(not example.options.get(doctest.SKIP) for example in parser.get_examples(text, name))
    ]


def call_in(example: doctest.Example, names: dict) -> dict | None:
    """The outermost of the student's functions that an example calls by name."""
    for node in ast.walk(ast.parse(example.source)):
        if (
            isinstance(node, ast.Call)
            and isinstance(node.func, ast.Name)
            and (at := defined_at(names.get(node.func.id)))
        ):
            return {"name": node.func.id, "text": example.source.strip(), "at": at}
    return None


def difference(example: doctest.Example, got: str, call: dict | None) -> dict:
    if example.exc_msg:
        actual = got.strip().splitlines()[-1] if got.startswith("Traceback") else None
        return {"relation": "raises", "expected": example.exc_msg.strip(), **({"actual": actual} if actual else {})}
    value = vars(builtins).get("_")
    node = getattr(ast.parse(example.source).body[0], "value", None)
    is_whole = call and isinstance(node, ast.Call) and getattr(node.func, "id", None) == call["name"]
    try:
        if got == ("" if value is None else f"{value!r}\n") and example.want:
            compared = comparison_of(Assertion("equals", value, ast.literal_eval(example.want.strip())), bool(is_whole))
            if compared["expected"] != compared["actual"]:
                return compared
    except (ValueError, SyntaxError):
        pass  # What is wanted is printed text.
    wanted = example.want.replace(doctest.BLANKLINE_MARKER, "")
    return comparison_of(Assertion("equals", got[:LONGEST_TEXT].removesuffix("\n"), wanted.removesuffix("\n")), False)


class Runner(doctest.DocTestRunner):
    def __init__(self, reporter: Reporter) -> None:
        super().__init__(verbose=False, optionflags=doctest.FAIL_FAST)
        self.reporter, self.tracer = reporter, sys.gettrace()

    def report_start(self, *_: object) -> None:
        # doctest's debugger ends a trace after each example.
        sys.settrace(self.tracer)
        builtins._ = None

    def report_failure(self, out: object, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        call = call_in(example, test.globs)
        statement = None if call else example.source.strip()
        self.reporter.note("failed", statement=statement, call=call, comparison=difference(example, got, call))

    def report_unexpected_exception(
        self, out: object, test: doctest.DocTest, example: doctest.Example, info: tuple
    ) -> None:
        self.reporter.fail(info[1], statement=example.source.strip())


def run(path: str, program: Loader, reporter: Reporter) -> None:
    if not path.endswith(".py"):
        names = {"__name__": "__main__"}
    elif path == program.main:
        names = vars(program.import_main())
    else:
        names = vars(import_module(path[len(program.folder) : -len(".py")].replace(os.sep, ".")))
    for order in reporter.tests:
        reporter.begin(order["id"])
        test = parser.get_doctest(order["text"], names, order["id"], None, None)
        Runner(reporter).run(test, clear_globs=False)
        reporter.note("passed")
        reporter.finish()
