"""The clocks. A case can set the date, and sleeping moves them on without taking time."""

from __future__ import annotations

import gc
import os
import sys
import time
from collections.abc import Callable
from types import ModuleType

from . import patching, places

real_time, real_monotonic, real_sleep = time.time, time.monotonic, time.sleep
POLL_SECONDS = 0.001

slept = 0.0
# A test that starts a process may sleep to give it time.
waits_for_children = False
# From the real date to the case's.
shift = 0.0
# The threads that sleep, with when they wake, and those that wait for another to end. None is the end of them all.
sleepers: dict[object, float] = {}
joiners: dict[object, object] = {}


def set_date(milliseconds: float) -> None:
    global shift
    shift = milliseconds / 1000 - real_time()


def now() -> float:
    return real_time() + shift + slept


def is_alone() -> bool:
    return "threading" not in sys.modules or sys.modules["threading"].active_count() == 1


def has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except AttributeError:
        return "subprocess" in sys.modules and sys._getframe(2).f_code.co_filename not in places.files
    except OSError:
        return False
    return True


def sleep(seconds: float) -> None:
    global slept
    if waits_for_children and has_children():
        real_sleep(seconds)
        return
    real_sleep(min(seconds, 0) if isinstance(seconds, (int, float)) else seconds)
    if is_alone():
        slept += seconds
        return
    threading = sys.modules["threading"]
    # Threads must wake in their real order, so time jumps only when none of them has anything to do.
    me = threading.current_thread()
    sleepers[me] = wakes = real_monotonic() + slept + seconds
    try:
        while (left := wakes - real_monotonic() - slept) > 0:
            if wakes == min(sleepers.copy().values()) and all(map(is_idle, threading.enumerate())):
                slept += left
                break
            real_sleep(min(left, POLL_SECONDS))
    finally:
        del sleepers[me]


def is_idle(thread: object) -> bool:
    awaited = joiners.get(thread, False)
    return thread in sleepers or awaited is None or bool(awaited and awaited.is_alive())


def patch_threading(threading: ModuleType) -> None:
    real_join = threading.Thread.join

    def join(self: object, timeout: float | None = None) -> None:
        me = threading.current_thread()
        joiners[me] = timeout is None and self
        try:
            real_join(self, timeout)
        finally:
            del joiners[me]

    threading.Thread.join = join


def patch_asyncio(asyncio: ModuleType) -> None:
    skip_waits(sys.modules["selectors"].DefaultSelector, lambda selector: selector.get_map())
    if hasattr(asyncio, "IocpProactor"):
        # The loop of Windows has no public list of what it watches.
        skip_waits(asyncio.IocpProactor, lambda proactor: getattr(proactor, "_cache", {}))


def skip_waits(selector: type, watched: Callable[[object], dict]) -> None:
    real_select = selector.select

    def select(self: object, timeout: float | None = None) -> list:
        # An event loop that watches only its own wake-up pipe is asleep until its next timer.
        is_loop = sys._getframe(1).f_globals.get("__package__") == "asyncio"
        if not (is_loop and timeout and len(watched(self)) == 1 and is_alone()):
            return real_select(self, timeout)
        ready = real_select(self, 0)
        sleep(0 if ready else timeout)
        return ready

    selector.select = select


def patch_datetime(module: ModuleType) -> None:
    def methods_of(kind: type) -> dict:
        # These classes read the system's clock themselves, and refuse new attributes. A subclass would not do:
        # its objects print differently, and those that other modules make would not belong to it.
        return gc.get_referents(vars(kind))[0]

    utc = module.timezone.utc
    methods_of(module.date)["today"] = classmethod(lambda kind: kind.fromtimestamp(now()))
    methods_of(module.datetime).update(
        now=classmethod(lambda kind, tz=None: kind.fromtimestamp(now(), tz)),
        utcnow=classmethod(lambda kind: kind.fromtimestamp(now(), utc).replace(tzinfo=None)),
    )


def at_now(convert: Callable[[float], object], seconds: float | None = None) -> object:
    return convert(now() if seconds is None else seconds)


def install() -> None:
    patching.replace(time, "sleep", sleep)
    patching.replace(time, "time", now)
    patching.replace(time, "time_ns", lambda: int(now() * 1e9))
    for name in ("monotonic", "perf_counter"):
        real, real_ns = getattr(time, name), getattr(time, f"{name}_ns")
        patching.replace(time, name, lambda real=real: real() + slept)
        patching.replace(time, f"{name}_ns", lambda real=real_ns: real() + int(slept * 1e9))
    for name in ("localtime", "gmtime", "ctime"):
        patching.replace(time, name, at_now, getattr(time, name))
    patching.replace(time, "asctime", lambda real, *when: real(*when or [time.localtime()]), time.asctime)
    patching.replace(time, "strftime", lambda real, form, *when: real(form, *when or [time.localtime()]), time.strftime)
    patching.on_import("datetime", patch_datetime)
    patching.on_import("asyncio", patch_asyncio)
    patching.on_import("threading", patch_threading)
