"""Runs jobs in Pyodide, where a copy of the memory takes the place of fork. See ../browser-guest.ts."""

from __future__ import annotations

import sys

# Pyodide loads many more at its start than a plain run does. A student's file can take the name of any of those.
STARTUP_MODULES = {"abc", "codecs", "encodings", "genericpath", "io", "os", "posixpath", "site", "stat", "zipimport"}

import errno  # noqa: E402
import signal  # noqa: E402

from stepgrade_hook import clock, files, job, limits, loader, source, wire  # noqa: E402

USUAL_NUMBERS = {errno.ENOENT: 2, errno.EACCES: 13, errno.EEXIST: 17, errno.ENOTDIR: 20, errno.EISDIR: 21}
real_open = files._open


class ErrorNumber(int):
    """Pyodide numbers its errors in its own way. This prints as on other systems, and equals either number."""

    __hash__ = int.__hash__

    def __repr__(self) -> str:
        return str(USUAL_NUMBERS[int(self)])

    def __eq__(self, other: object) -> bool:
        return other in (int(self), USUAL_NUMBERS[int(self)])

    def __ne__(self, other: object) -> bool:
        return not self == other


def open_file(*args: object) -> object:
    try:
        return real_open(*args)
    except OSError as error:
        if error.errno in USUAL_NUMBERS:
            error.errno = ErrorNumber(error.errno)
        raise


files._open = open_file
# The worker raises SIGPROF itself, at short intervals.
limits.cpu_time = clock.real_monotonic
signal.ITIMER_PROF = 2
signal.setitimer = lambda *_: None
# Pyodide has a hook of its own, which would pass for the program's.
sys.excepthook = sys.__excepthook__
del sys.path[0]
job.install(startup_modules=STARTUP_MODULES)


def warm(main: str, provided: list[str], suite_job: str) -> None:
    """A test framework is slow to load here, which must not count against the first job's time."""
    loader.provided = tuple(f"{path}/" for path in provided)
    if suite_job:
        job.suites().try_to_prepare(wire.decode(suite_job))
    else:
        source.warm(main)


def run(request: str, one_screen: int) -> None:
    if one_screen:
        wire.go_direct()
        sys.stderr.reconfigure(write_through=True)
    job.run(wire.decode(request))
