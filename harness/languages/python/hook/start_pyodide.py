"""Runs jobs in Pyodide, where a copy of the memory takes the place of fork. See ../browser-guest.ts."""

from __future__ import annotations

import sys

# Pyodide loads many more at its start than a plain run does. A student's file can take the name of any of those.
STARTUP_MODULES = {"abc", "codecs", "encodings", "genericpath", "io", "os", "posixpath", "site", "stat", "zipimport"}

import signal  # noqa: E402

from stepgrade_hook import job, loader, source, wire  # noqa: E402

# The worker keeps the time, and raises SIGPROF itself.
signal.ITIMER_PROF = 2
signal.setitimer = lambda *_: None
del sys.path[0]
job.install(startup_modules=STARTUP_MODULES)


def warm(main: str, provided: list[str]) -> None:
    loader.provided = tuple(f"{path}/" for path in provided)
    source.warm(main)


def run(request: str) -> None:
    job.run(wire.decode(request))
