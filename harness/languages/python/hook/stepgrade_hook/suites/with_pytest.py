"""Tests of pytest's. Its session is started before any test file is read, so that a server can fork it."""

from __future__ import annotations

import codecs
import os
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
from _pytest.config import _prepareconfig
from _pytest.config.findpaths import load_config_dict_from_file

from .. import loader
from ..loader import Loader
from . import listing
from .outcomes import Reporter

# Neither settings nor plugins that happen to be on the machine may change a grade. These two only serve tests.
PLUGINS = ("pytest_mock", "pytest_asyncio.plugin")
UNUSED = "stepwise faulthandler pastebin setuponly setupplan unraisableexception threadexception"
# These only report, or remember the last run.
REPORTERS = ("terminalreporter", "lfplugin", "nfplugin")
OPTIONS = ["--noconftest", "--assert=plain", "--capture=no", "--tb=no", "-oaddopts=", "-olog_cli=false"]
# In the order in which pytest prefers them.
SETTINGS = ("pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")

session: pytest.Session | None = None


def is_expected_to_fail(item: pytest.Item) -> bool:
    """Only by a mark on the test itself. A module's marks can come in with `from program import *`."""
    return any(mark.name == "xfail" for mark in item.own_markers)


class Listener:
    reporter: Reporter
    error: BaseException | None = None
    # The functions and classes whose tests are to be run. While tests are listed, all are wanted.
    wanted: set[str] | None = None

    def pytest_pycollect_makeitem(self, collector: pytest.Collector, name: str) -> list | None:
        return [] if self.wanted and isinstance(collector, pytest.Module) and name not in self.wanted else None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Iterator[None]:
        collector.repr_failure = lambda info: setattr(self, "error", self.error or info.value) or ""
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo) -> Iterator[None]:
        # Its own account of a failure takes longer than most tests.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
        report = (yield).get_result()
        error = call.excinfo and call.excinfo.value
        if report.failed and error is not None:
            self.reporter.fail(error, isinstance(error, pytest.fail.Exception))
        elif report.failed:
            self.reporter.note("failed", message=str(report.longrepr) or None)
        elif report.skipped and not (hasattr(report, "wasxfail") and is_expected_to_fail(item)):
            self.reporter.note("skipped", message=str(error or "") or None)
        elif report.when == "call":
            self.reporter.note("passed")


listener = Listener()


def warm(folder: str) -> None:
    if not session:
        start_session(folder, os.devnull)


def take_settings(path: str, folder: str) -> None:
    """Starts anew if the course has settings. A student's are here only if they are among the files to hand in."""
    for place in Path(path).relative_to(folder).parents:
        for file in (Path(folder, place, name) for name in SETTINGS if name not in loader.own_modules):
            if file.is_file() and load_config_dict_from_file(file) is not None:
                return start_session(folder, str(file))


def start_session(folder: str, settings: str) -> None:
    global session
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    plugins = [f"-p{name}" for name in PLUGINS if find_spec(name.partition(".")[0])]
    unused = [f"-pno:{name}" for name in UNUSED.split()]
    config = _prepareconfig(["-c", settings, *OPTIONS, *plugins, *unused], [listener])
    # The folder need not exist yet. The course's conftest.py may import the program, so it waits for the collection.
    config._rootpath = config.pluginmanager._confcutdir = Path(folder)
    object.__setattr__(config.invocation_params, "dir", Path(folder))
    session = pytest.Session.from_config(config)
    config._do_configure()
    config.pluginmanager._noconftest = config.pluginmanager._configured = False
    for name in REPORTERS:
        config.pluginmanager.unregister(name=name)
    config.hook.pytest_sessionstart(session=session)
    # pytest names parameters with it.
    codecs.lookup("unicode_escape")


def items_in(path: str) -> dict[str, pytest.Item]:
    """A parameter is known by its place, since its text may come from the student's code."""
    session.config.args = [path]
    try:
        session.config.hook.pytest_collection(session=session)
    except Exception as error:
        listener.error = listener.error or error
    if error := listener.error:
        # pytest wraps what a file raises as it is imported.
        is_wrapper = type(error).__module__.startswith("_pytest")
        raise (is_wrapper and (error.__cause__ or error.__context__)) or error
    items, counts = {}, Counter()
    for item in session.items:
        # A conftest.py may rewrite an item's nodeid.
        chain = item.listchain()
        names = [node.name for node in chain[chain.index(item.getparent(pytest.File)) + 1 :]]
        key = "::".join(names).partition("[")[0]
        items[f"{key}[{counts[key]}]" if counts[key] or hasattr(item, "callspec") else key] = item
        counts[key] += 1
    return items


def listed(path: str, program: Loader) -> list[dict]:
    def entry(key: str, item: pytest.Function) -> dict:
        name = item.originalname
        return listing.entry(key, item.obj, name, item.cls or item.module, program.folder, item.name[len(name) :])

    return [entry(key, item) for key, item in items_in(path).items() if not listing.is_students(item.obj)]


def run(path: str, program: Loader, reporter: Reporter) -> None:
    listener.wanted = {order["id"].partition("::")[0].partition("[")[0] for order in reporter.tests}
    listener.reporter, items = reporter, items_in(path)
    # Every conftest.py is loaded by now, and pytest would look for a file's hooks 14 times in each test.
    session.gethookproxy = cache(session.gethookproxy)
    keys = [order["id"] for order in reporter.tests if order["id"] in items]
    for key, following in zip(keys, [*keys[1:], None]):
        item, function = items[key], items[key].obj
        reporter.begin(key)
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=items.get(following))
        reporter.finish(function)
