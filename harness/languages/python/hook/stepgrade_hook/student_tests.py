"""Runs the student's own tests with pytest, and counts them."""

from __future__ import annotations

import os

import pytest

from . import places, wire
from .loader import Loader

# Neither settings nor plugins that happen to be on the machine may change a grade.
OPTIONS = ["-c", os.devnull, "--rootdir=.", "--assert=plain", "--capture=sys", "--tb=no", "-p", "no:cacheprovider"]


class Counter:
    def __init__(self) -> None:
        self.passed = self.failed = 0
        self.at: dict | None = None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.passed += report.passed and report.when == "call"
        self.failed += report.failed

    def pytest_exception_interact(self, call: pytest.CallInfo) -> None:
        error = call.excinfo.value
        self.at = self.at or places.last_line_of(error) or (error.__cause__ and places.last_line_of(error.__cause__))


def run(loader: Loader) -> None:
    wire.go_direct()
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    counter = Counter()
    try:
        status = pytest.main([*OPTIONS, loader.main], plugins=[counter])
    except SystemExit:
        status = pytest.ExitCode.INTERRUPTED
    if loader.syntax_error:
        raise loader.syntax_error
    is_whole = status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
    wire.send("tested", passed=counter.passed, failed=max(counter.failed, int(not is_whole)), at=counter.at)
