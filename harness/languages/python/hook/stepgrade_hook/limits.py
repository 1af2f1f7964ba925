"""The limits on time and on recursion."""

from __future__ import annotations

import _thread
import os
import signal
import sys
import time
from types import FrameType

from . import clock, patching, places, starting, wire

TIME_UP = signal.SIGBREAK if os.name == "nt" else signal.SIGPROF
TRACE_SECONDS = 0.02
# The hook's own frames, below the program's and above them, must not count against it.
OWN_FRAMES = 30

# The depth, the negated line and the file of each statement that ran after time was up.
seen: set[tuple[int, int, str]] = set()


def follow(_: int, frame: FrameType | None) -> None:
    """When time is up, follows the program a little longer, to find the head of the loop that it is in."""
    depth, functions = 0, []
    while frame:
        depth += 1
        if frame.f_code.co_filename in places.files:
            functions.append(frame.f_code.co_name)
            frame.f_trace = lambda at, *_, depth=depth: seen.add((depth, -(at.f_lineno or 0), at.f_code.co_filename))
        frame = frame.f_back
    if starting.running and starting.running[-1].has_started(functions):
        starting.cut_off()
    signal.signal(TIME_UP, stop)
    sys.settrace(lambda *_: None)


def stop(*_: object) -> None:
    sys.settrace(None)
    # A second signal must not cut in.
    signal.signal(TIME_UP, lambda *_: None)
    head = max((step for step in seen if step[1]), default=None)
    wire.fail(
        kind="limit", limit="cpu", at={"file": places.files[head[2]], "line": -head[1]} if head else places.here()
    )


def keep_time(deadline: float) -> None:
    """Does the work of setitimer, which Windows lacks."""
    while True:
        clock.real_sleep(TRACE_SECONDS)
        if time.process_time() > deadline:
            signal.raise_signal(TIME_UP)


def limit_time(seconds: float) -> None:
    if os.name == "nt":
        # The program would see a thread of the threading module among its own.
        _thread.start_new_thread(keep_time, (time.process_time() + seconds,))
    elif hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds, TRACE_SECONDS)


def install() -> None:
    signal.signal(TIME_UP, follow)
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    patching.replace(sys, "getrecursionlimit", lambda: get_limit() - OWN_FRAMES)
    patching.replace(sys, "setrecursionlimit", lambda limit: set_limit(min(limit + OWN_FRAMES, 2**31 - 1)))
    sys.setrecursionlimit(get_limit())
