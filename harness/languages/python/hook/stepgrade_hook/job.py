"""Runs one job, reports how it ended, and ends the process."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Callable, Iterable
from types import ModuleType

from . import (
    chance,
    children,
    clock,
    files,
    hashes,
    limits,
    loader,
    patching,
    places,
    random_module,
    source,
    streams,
    surroundings,
    windows,
    wire,
)
from .calls import Calls
from .loader import Loader

MOST_TRACED_SECONDS = 1

run_whole: Callable[[Loader], None] = Loader.run_main
# For the jobs that change none of the program's sources.
prepared: Loader | None = None


def install(
    startup_modules: Iterable[str] = (), provided: Iterable[str] = (), tests: bool = False, own: Iterable[str] = ()
) -> None:
    """`provided` are the course's files and folders, and `own` those that students must hand in.

    With `tests`, the main file holds the student's tests.
    """
    global run_whole
    loader.startup_modules = {*startup_modules, *sys.builtin_module_names}
    loader.provided = tuple(f"{path}/" for path in provided)
    loader.own_modules = {part for path in own for part in path.removesuffix(".py").split("/")}
    for part in (patching, streams, files, windows, clock, surroundings, random_module, limits, children, hashes):
        part.install()
    patching.on_import("numpy.random", patch_numpy)
    if tests:
        from .student_tests import run as run_whole


def patch_numpy(module: object) -> None:
    from .numpy_random import patch

    patch(module)


def suites() -> ModuleType:
    """Most jobs have no need of it."""
    from . import suites

    return suites


def changes_sources(request: dict) -> bool:
    for path in request.get("changed", ()):
        if path.endswith(".py") or path == request["job"]["main"]:
            return True
    return False


def prepare(request: dict) -> None:
    """Does all that this job shares with those to come, unless it has sources of its own."""
    global prepared
    if "suite" in request["job"]:
        suites().try_to_prepare(request["job"])
        return
    source.warm(request["job"]["main"])
    if not changes_sources(request):
        prepared = Loader(request["job"]["main"])
        prepared.load_head()


def fault_of(error: BaseException, program: Loader) -> dict:
    if isinstance(error, SyntaxError) and error is program.syntax_error:
        return program.syntax_fault()
    if isinstance(error, MemoryError):
        return {"kind": "limit", "limit": "memory", "at": places.last_line_of(error)}
    return {"kind": "crash", "loading": program.loading or None, **places.thrown(error)}


def exit_status(stop: SystemExit) -> int:
    if stop.code is None or isinstance(stop.code, int):
        return (stop.code or 0) & 255
    print(stop.code, file=sys.stderr)
    return 1


def shut_down(program: Loader) -> None:
    """Does what Python does at the end. Python has no public way to do it and stay, and its own exit is slow."""
    threading = sys.modules.get("threading")
    if threading and (wire.direct or threading.active_count() > 1):
        clock.joiners[threading.current_thread()] = None
        threading._shutdown()
    atexit._run_exitfuncs()
    files.flush_all()
    if wire.direct or any(code.has_name("__del__") for code in source.compiled.values()):
        program.forget_modules()
        gc.collect()
        files.flush_all()


def set_scene(request: dict) -> None:
    job = request["job"]
    wire.token, wire.unattended = request["token"].encode(), "unattended" in request
    chance.script = [tuple(map(int, draw.split("/"))) for draw in request["draws"].split(",") if draw]
    chance.drawn, chance.shuffle_to = 0, job["shuffleTo"]
    streams.ahead = job.get("ahead", [])[::-1]
    streams.forget_place()
    sys.argv = [job["main"], *job["args"]]
    if "now" in job:
        clock.set_date(job["now"])
    if "shift" in job:
        surroundings.shift(job["shift"])
    seconds = request["cpuMs"] / 1000
    limits.limit_time(min(seconds, MOST_TRACED_SECONDS) if "trace" in job else seconds)


def tracing(job: dict) -> Callable[[], None]:
    """What starts the trace, if there is one. The tracer is loaded before the program's files can cover a module."""
    if "trace" not in job:
        return lambda: None
    from . import tracer

    return lambda: tracer.start(job["trace"])


def run(request: dict) -> None:
    job, status, fault = request["job"], 0, None
    start_trace = tracing(job)
    set_scene(request)
    process = os.getpid()
    program = prepared if prepared and not changes_sources(request) else Loader(job["main"])
    try:
        try:
            if "suite" in job:
                suites().run(program, job, start_trace)
            program.take(job)
            if "call" in job:
                Calls(program).run(start_trace)
                wire.leave(0)
            start_trace()
            run_whole(program)
        except SystemExit as stop:
            if os.getpid() == process:
                wire.send("exit", at=places.last_line_of(stop))
            status = exit_status(stop)
        except BaseException as error:
            status, fault = 1, fault_of(error, program)
            if sys.excepthook is not sys.__excepthook__:
                sys.excepthook(type(error), error, error.__traceback__)
        shut_down(program)
    finally:
        # A process that the program forked ends here too, and does not speak for it.
        if fault and os.getpid() == process:
            wire.fail(**fault)
        wire.leave(status)
