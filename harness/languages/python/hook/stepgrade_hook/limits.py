"""The limits on time and on recursion, and the looks for a loop that need not be waited for."""

from __future__ import annotations

import _thread
import os
import signal
import sys
import time
from collections.abc import Callable
from types import FrameType

from . import clock, patching, places, source, starting, streams, wire

TIME_UP = signal.SIGBREAK if os.name == "nt" else signal.SIGPROF
TRACE_SECONDS = 0.02
# The hook's own frames, below the program's and above them, must not count against it.
OWN_FRAMES = 30
# Most runs are over before the first look. Each comes this many times later, and may do this many times more work.
FIRST_LOOK_SECONDS, FIRST_LOOK_WORK, GROWTH = 0.025, 2000, 4
LONGEST_LOOK_SECONDS = 0.02

cpu_time = time.process_time
# What is to be done next, and when.
action: Callable[[FrameType], None] | None = None
due = deadline = 0.0
wait, work = FIRST_LOOK_SECONDS, FIRST_LOOK_WORK
# The depth, the negated line and the file of each statement that ran after time was up.
seen: set[tuple[int, int, str]] = set()


def after(seconds: float, then: Callable[[FrameType], None]) -> None:
    global action, due
    action, due = then, cpu_time() + seconds
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, max(seconds, 1e-6), TRACE_SECONDS / 4)


def on_signal(_: int, frame: FrameType) -> None:
    global action
    if action and cpu_time() >= due:
        # A second signal must not cut in.
        act, action = action, None
        act(frame)


def stack_of(frame: FrameType | None) -> list[FrameType]:
    """The innermost comes first."""
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames


def own_frames(frame: FrameType) -> list[FrameType]:
    return [at for at in stack_of(frame) if at.f_code.co_filename in places.files]


def leave_out_start(frame: FrameType) -> None:
    if starting.running and starting.running[-1].has_started([at.f_code.co_name for at in own_frames(frame)]):
        starting.cut_off()


def follow(frame: FrameType) -> None:
    """When time is up, follows the program a little longer, to find the head of the loop that it is in."""
    for depth, outer in enumerate(stack_of(frame)):
        if outer.f_code.co_filename in places.files:
            outer.f_trace = lambda at, *_, depth=depth: seen.add((depth, -(at.f_lineno or 0), at.f_code.co_filename))
    leave_out_start(frame)
    after(TRACE_SECONDS, stop)
    sys.settrace(lambda *_: None)


def stop(_: FrameType) -> None:
    sys.settrace(None)
    head = max((step for step in seen if step[1]), default=None)
    wire.fail(
        kind="limit", limit="cpu", at={"file": places.files[head[2]], "line": -head[1]} if head else places.here()
    )


def plan_look() -> None:
    left = deadline - cpu_time()
    after(*((wait, look) if wait < left else (left, follow)))


def is_undisturbed() -> bool:
    """Whether no thread and no signal can come to end a loop."""
    ours = (TIME_UP, signal.SIGINT, getattr(signal, "SIGHUP", None))
    handlers = [signal.getsignal(number) for number in signal.valid_signals() if number not in ours]
    has_alarm = hasattr(signal, "getitimer") and any(signal.getitimer(signal.ITIMER_REAL))
    return _thread._count() <= (os.name == "nt") and not has_alarm and not any(map(callable, handlers))


def look(frame: FrameType) -> None:
    """Watches the program's loops for a moment. The program is given that time back."""
    global wait, work, action
    action, began, watching = None, cpu_time(), None
    wait, work = wait * GROWTH, work * GROWTH

    def end(fault: dict | None, at: FrameType) -> None:
        global deadline, action
        action = None
        if watching:
            watching.close()
            sys.settrace(None)
        if fault and is_undisturbed():
            leave_out_start(at)
            wire.fail(kind="limit", **fault)
        deadline += cpu_time() - began
        plan_look()

    frames = [at for at in own_frames(frame) if b"while" in source.compiled[at.f_code.co_filename].data]
    # An import that is under way must not be entered again.
    if frames and not sys.gettrace() and "importlib" not in frame.f_code.co_filename:
        try:
            from .stuck import Look

            watching = Look(frames, work // GROWTH, end)
        except Exception:
            pass  # The stack or the memory is full, or a file of the student's has the name of a module.
    if watching and watching.watches:
        after(LONGEST_LOOK_SECONDS, lambda at: end(None, at))
        sys.settrace(lambda *_: None)
    else:
        end(None, frame)


def look_early(frame: FrameType) -> None:
    """A loop that prints may reach the limit on output before the first look."""
    if action is look and clock.is_alone():
        look(frame)


def keep_time() -> None:
    """Does the work of setitimer, which Windows lacks."""
    while True:
        clock.real_sleep(TRACE_SECONDS)
        if action and cpu_time() >= due:
            signal.raise_signal(TIME_UP)


def limit_time(seconds: float) -> None:
    global deadline
    deadline = cpu_time() + seconds
    plan_look()
    if os.name == "nt":
        # The program would see a thread of the threading module among its own.
        _thread.start_new_thread(keep_time, ())


def install() -> None:
    signal.signal(TIME_UP, on_signal)
    streams.on_much_printed = look_early
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    patching.replace(sys, "getrecursionlimit", lambda: get_limit() - OWN_FRAMES)
    patching.replace(sys, "setrecursionlimit", lambda limit: set_limit(min(limit + OWN_FRAMES, 2**31 - 1)))
    sys.setrecursionlimit(get_limit())
