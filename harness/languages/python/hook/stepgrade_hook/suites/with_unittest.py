"""Tests of unittest's."""

from __future__ import annotations

import io
import os
import sys
import unittest
from collections.abc import Iterator
from importlib import import_module

from ..loader import Loader
from . import listing
from .outcomes import Reporter


def warm(folder: str) -> None:
    """Importing unittest is all that it takes."""


def flattened(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


def tests_in(path: str, program: Loader) -> dict[str, unittest.TestCase]:
    folder, name = os.path.split(path.removesuffix(".py"))
    while os.path.isfile(os.path.join(folder, "__init__.py")) and len(folder) > len(program.folder):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path.insert(0, folder)
    tests: dict[str, unittest.TestCase] = {}
    for test in flattened(unittest.TestLoader().loadTestsFromModule(import_module(name))):
        key = plain = test.id().removeprefix(f"{name}.").replace(".", "::")
        while key in tests:
            key = f"{plain}[{len(tests)}]"
        tests[key] = test
    return tests


def method_of(test: unittest.TestCase) -> object:
    return getattr(test, test._testMethodName)


def listed(path: str, program: Loader) -> list[dict]:
    return [
        listing.entry(key, method_of(test), test._testMethodName, type(test), program.folder)
        for key, test in tests_in(path, program).items()
        if not listing.is_students(method_of(test))
    ]


class Buffered(io.StringIO):
    """Runners such as Gradescope's and TMC's keep what a test prints, and tests read it back. It is printed as well."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        super().__init__()
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(text)
        return super().write(text)

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)


class Result(unittest.TestResult):
    def __init__(self, reporter: Reporter) -> None:
        super().__init__()
        self.reporter = reporter
        self.streams = sys.stdout, sys.stderr = Buffered(sys.stdout), Buffered(sys.stderr)
        # Why the last class or module was not set up. Only the first of its tests hears of that.
        self.obstacle: dict | None = None

    def startTest(self, test: object) -> None:
        for stream in self.streams:
            if not stream.closed:
                stream.seek(0)
                stream.truncate()

    def addSuccess(self, test: object, *_: object) -> None:
        self.reporter.note("passed")

    addExpectedFailure = addSuccess

    def addUnexpectedSuccess(self, test: object) -> None:
        self.reporter.note("failed", message="It is expected to fail, but passes.")

    def addSkip(self, test: object, reason: str) -> None:
        self.reporter.note("skipped", message=reason or None)

    def addError(self, test: object, err: tuple) -> None:
        is_fixture = not isinstance(test, unittest.TestCase)
        if not (is_fixture and str(test).startswith("tearDown")):
            self.reporter.fail(err[1])
        if is_fixture:
            self.obstacle = self.reporter.outcome

    addFailure = addError

    def addSubTest(self, test: object, subtest: object, err: tuple | None) -> None:
        if err:
            self.reporter.fail(err[1])


class Suite(unittest.TestSuite):
    """A test begins before its class is set up, so that a hang there costs no other class."""

    _cleanup = False

    def __init__(self, tests: dict[str, unittest.TestCase], result: Result) -> None:
        super().__init__()
        self.by_id, self.result = tests, result

    def __iter__(self) -> Iterator[unittest.TestCase]:
        reporter = self.result.reporter
        for key in [order["id"] for order in reporter.tests if order["id"] in self.by_id]:
            reporter.begin(key)
            yield self.by_id[key]
            reporter.outcome = reporter.outcome or self.result.obstacle
            reporter.finish(method_of(self.by_id[key]))


def run(path: str, program: Loader, reporter: Reporter) -> None:
    tests, result = tests_in(path, program), Result(reporter)
    Suite(tests, result).run(result)
