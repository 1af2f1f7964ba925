"""Lists and runs the course's test files. See harness/core/model/suite.ts."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from .. import clock, loader, source, streams, wire
from ..loader import Loader
from . import absent, gradescope, outcomes, watching

FRAMEWORKS = ("pytest", "unittest", "doctest")

# Set once the job's files are prepared.
framework: str | None = None


def framework_named(name: str) -> ModuleType:
    return import_module(f"{__name__}.with_{name}")


def framework_of(path: str, main: str) -> str:
    """pytest only for a file that needs it, since Python comes with the other two."""
    if path == main or not path.endswith(".py"):
        return "doctest"
    read = source.read(path)
    classes = [node for node in read.tree.body if isinstance(node, ast.ClassDef)]
    functions = [node for node in read.tree.body if isinstance(node, source.DEFINITIONS) and node not in classes]
    if "pytest" in read.imports or any(node.name.startswith("test") for node in functions):
        return "pytest"
    bases = [ast.unparse(base) for node in classes for base in node.bases if ast.unparse(base) != "object"]
    if not bases and any(node.name.startswith("Test") for node in classes):
        return "pytest"
    has_methods = any(getattr(part, "name", "").startswith("test") for node in classes for part in node.body)
    return "unittest" if has_methods or any("Test" in base for base in bases) else "doctest"


def warm(framework: str, folder: str) -> None:
    """Starts a framework for tests that will lie in this folder. Nothing is read there."""
    gradescope.install()
    framework_named(framework).warm(folder)


def prepare(job: dict) -> None:
    """Compiles the course's files and imports their packages, with none of the student's files on the path."""
    global framework
    folder, suite = os.getcwd(), job["suite"]
    path, main = (os.path.join(folder, *name.split("/")) for name in (suite["file"], job["main"]))
    name = suite.get("framework") or framework_of(path, main)
    warm(name, folder)
    for package in set() if name == "doctest" else watching.compile_tests(path, folder) - loader.own_modules:
        try:
            __import__(package)
        except Exception:
            continue  # It is the student's, or the job meets the same error.
        loader.startup_modules.add(package)
    if name == "pytest":
        framework_named(name).take_settings(path, folder)
    # No file of the student's takes the place of these.
    loader.startup_modules |= {*FRAMEWORKS, "_pytest", "pluggy", "gradescope_utils", __name__.partition(".")[0]}
    framework = name


def try_to_prepare(job: dict) -> None:
    with suppress(Exception):  # The job meets the same error, and reports it.
        prepare(job)


def set_scene(program: Loader, path: str) -> None:
    """Tests may redirect the standard descriptors or hand them to other processes, so the frames get their own."""
    wire.flush()
    wire.descriptors[:] = os.dup(0), os.dup(1)
    wire.go_direct()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    streams.has_ended = True
    clock.waits_for_children = True
    os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", "")])
    sys.path.insert(0, program.folder.rstrip(os.sep))
    sys.argv = [path]


def run(program: Loader, job: dict, start_trace: Callable[[], None]) -> None:
    suite = job["suite"]
    path = program.folder + suite["file"].replace("/", os.sep)
    reporter = outcomes.Reporter(program, suite.get("tests"), start_trace)
    try:
        if not framework:
            prepare(job)
        absent.make_up(suite.get("absent", ()))
        program.take(job)
        set_scene(program, path)
        if "tests" in suite:
            framework_named(framework).run(path, program, reporter)
        else:
            wire.send("listed", framework=framework, tests=framework_named(framework).listed(path, program))
    except SystemExit:
        raise
    except BaseException as error:
        reporter.give_up(error)
    wire.leave(0)
