"""The threads that a call leaves running. A plain run would wait for them before it ends."""

from __future__ import annotations

import sys

from . import clock

# A thread may be meant to go on, as a server or a clock is.
MOST_SECONDS = 0.5
MOST_SLEPT_SECONDS = 300


def running() -> set:
    return set() if clock.is_alone() else set(sys.modules["threading"].enumerate())


def wait_for_others(earlier: set) -> None:
    if clock.is_alone():
        return
    me = sys.modules["threading"].current_thread()
    deadline, last_sleep = clock.real_monotonic() + MOST_SECONDS, clock.slept + MOST_SLEPT_SECONDS
    clock.joiners[me] = None
    while clock.real_monotonic() < deadline and clock.slept < last_sleep:
        if all(thread.daemon for thread in running() - earlier - {me}):
            break
        clock.real_sleep(clock.POLL_SECONDS)
    del clock.joiners[me]
