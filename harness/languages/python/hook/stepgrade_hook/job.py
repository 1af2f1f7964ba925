"""Runs one job, reports how it ended, and ends the process."""

from __future__ import annotations

import _signal as signal
import atexit
import os
import sys
from types import FrameType

from . import chance, streams, wire
from .calls import Calls
from .loader import Loader

MOST_FRAMES = 20
TRACE_SECONDS = 0.02


def install() -> None:
    streams.install()
    chance.install()


def limit_time(seconds: float) -> None:
    """When time is up, follows the program a little longer, to find the head of the loop that it is in."""
    seen: set[tuple[int, int, str]] = set()

    def stop(_: int, __: FrameType) -> None:
        sys.settrace(None)
        at = {"file": wire.files[max(seen)[2]], "line": -max(seen)[1]} if seen else wire.here()
        wire.fail(kind="limit", limit="cpu", at=at)

    def follow(_: int, frame: FrameType) -> None:
        depth = 0
        while frame:
            depth += 1
            if frame.f_code.co_filename in wire.files:
                frame.f_trace = lambda at, *_, depth=depth: seen.add(
                    (depth, -(at.f_lineno or 0), at.f_code.co_filename)
                )
            frame = frame.f_back
        signal.signal(signal.SIGPROF, stop)
        sys.settrace(lambda *_: None)

    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, follow)
        signal.setitimer(signal.ITIMER_PROF, seconds, TRACE_SECONDS)


def frames_of(error: BaseException) -> list[dict]:
    frames, trace = [], error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        if code.co_filename in wire.files:
            frames.append({"file": wire.files[code.co_filename], "line": trace.tb_lineno, "function": code.co_name})
        trace = trace.tb_next
    return frames[-MOST_FRAMES:]


def report(error: BaseException) -> None:
    frames = frames_of(error)
    streams.flush_all()
    if isinstance(error, SyntaxError) and error.filename in wire.files:
        wire.fail(kind="syntax", message=error.msg, at={"file": wire.files[error.filename], "line": error.lineno or 1})
    if not frames and "null bytes" in str(error):
        wire.fail(kind="syntax", message=str(error))
    if isinstance(error, MemoryError):
        wire.fail(kind="limit", limit="memory", at=frames[-1] if frames else None)
    if frames or isinstance(error, (TypeError, RecursionError)):
        wire.fail(kind="crash", error=type(error).__name__, message=str(error)[:1000], frames=frames)
    wire.send("error", message=repr(error))
    wire.leave(1)


def exit_status(stop: SystemExit) -> int:
    frames = frames_of(stop)
    wire.send("exit", at=frames[-1] if frames else None)
    if stop.code is None or isinstance(stop.code, int):
        return (stop.code or 0) & 255
    print(stop.code, file=sys.stderr)
    return 1


def run(request: dict) -> None:
    job, status, loader = request["job"], 0, None
    try:
        wire.token = request["token"].encode()
        chance.script = [tuple(map(int, draw.split("/"))) for draw in request["draws"].split(",") if draw]
        chance.shuffle_to = job["shuffleTo"]
        streams.ahead = job.get("ahead", [])[::-1]
        sys.argv = [job["main"], *job["args"]]
        limit_time(request["cpuMs"] / 1000)
        loader = Loader(job, os.getcwd())
        module = loader.load_main()
        if "call" in job:
            Calls(loader, module).run()
            wire.leave(0)
    except SystemExit as stop:
        status = exit_status(stop)
    except BaseException as error:
        # A name is probably missing because the statement that makes it failed.
        report(loader.mishap if loader and loader.mishap and isinstance(error, NameError) else error)
    try:
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        streams.flush_all()
    finally:
        wire.leave(status)
