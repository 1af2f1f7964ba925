"""Runs one job, reports how it ended, and ends the process."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Callable, Iterable

from . import (
    chance,
    children,
    clock,
    files,
    limits,
    loader,
    patching,
    places,
    random_module,
    source,
    streams,
    windows,
    wire,
)
from .calls import Calls
from .loader import Loader

run_whole: Callable[[Loader], None] = Loader.run_main


def install(startup_modules: Iterable[str] = (), provided: Iterable[str] = (), tests: bool = False) -> None:
    """`provided` are the course's files and folders. With `tests`, the main file holds the student's tests."""
    global run_whole
    loader.startup_modules = {*startup_modules, *sys.builtin_module_names}
    loader.provided = tuple(f"{path}/" for path in provided)
    for part in (patching, streams, files, windows, clock, random_module, limits, children):
        part.install()
    patching.on_import("numpy.random", patch_numpy)
    if tests:
        from .student_tests import run as run_whole


def patch_numpy(module: object) -> None:
    from .numpy_random import patch

    patch(module)


def fault_of(error: BaseException, program: Loader) -> dict:
    if isinstance(error, SyntaxError) and error is program.syntax_error:
        file = os.path.relpath(error.filename, program.folder).replace(os.sep, "/")
        return {"kind": "syntax", "message": error.msg, "at": {"file": file, "line": max(error.lineno or 1, 1)}}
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
    if wire.direct or any(b"__del__" in code.data for code in source.compiled.values()):
        program.forget_modules()
        gc.collect()
        files.flush_all()


def run(request: dict) -> None:
    job, status, fault, process = request["job"], 0, None, os.getpid()
    wire.token = request["token"].encode()
    chance.script = [tuple(map(int, draw.split("/"))) for draw in request["draws"].split(",") if draw]
    chance.shuffle_to = job["shuffleTo"]
    streams.ahead = job.get("ahead", [])[::-1]
    sys.argv = [job["main"], *job["args"]]
    if "now" in job:
        clock.set_date(job["now"])
    program = Loader(job)
    limits.limit_time(request["cpuMs"] / 1000)
    try:
        try:
            if "call" in job:
                Calls(program).run()
                wire.leave(0)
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
