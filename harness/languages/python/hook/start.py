"""Runs the job in the environment or, with none there, forks for each job on standard input."""

from __future__ import annotations

import sys

# A plain run begins with these modules. A student's file can take the name of any other.
STARTUP_MODULES = set(sys.modules)

import gc  # noqa: E402
import os  # noqa: E402
import signal  # noqa: E402
from collections.abc import Iterable  # noqa: E402

# On import, random asks to be seeded anew after every fork, which is slow and here has no effect.
if hasattr(os, "register_at_fork"):
    register_at_fork, os.register_at_fork = os.register_at_fork, lambda **_: None
    import random  # noqa: F401

    os.register_at_fork = register_at_fork

from stepgrade_hook import job, wire  # noqa: E402


def run_once() -> None:
    request = {name: os.environ.pop(f"STEPGRADE_{name.upper()}") for name in ("token", "draws", "job")}
    os.environ.pop("STEPGRADE_NOW", None)
    fields = wire.decode(request["job"])
    job.run({**request, "job": fields, "cpuMs": fields["cpuMs"]})


def enter(text: bytes) -> dict:
    request = wire.decode(text.decode())
    os.chdir(request["folder"])
    return request


def serve(requests: Iterable[bytes]) -> None:
    server = os.getpid()
    # Alone in its group, the server can end what a job left running.
    sweeps, hang_up = os.getpgrp() == server, int(signal.SIGHUP)
    # A handler, unlike SIG_IGN, needs no undoing in each child.
    signal.signal(hang_up, lambda *_: os.getpid() == server or os._exit(128 + hang_up))
    is_warm = False
    for line in requests:
        # Each page that the server writes to between two forks costs a fault, so it leaves the JSON to the child.
        token, _, text = line.partition(b" ")
        if not is_warm:
            is_warm = True
            job.prepare(enter(text))
            # Each page that a child writes to must be copied, and a collection would write to them all.
            gc.freeze()

        child = os.fork()
        if child == 0:
            os.dup2(3, 0)
            os.closerange(3, 5)
            job.run(enter(text))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if sweeps:
            os.killpg(server, hang_up)
        ended = b'\0%s{"t":"ended","status":%d,"pid":%d}\n' % (token, status if status >= 0 else 128 - status, child)
        os.write(2, ended)
        os.write(1, ended)


del sys.path[0]
stdin = sys.stdin
job.install(startup_modules=STARTUP_MODULES, **wire.decode(os.environ.pop("STEPGRADE_PROGRAM", "{}")))
if "STEPGRADE_TEMPLATE" in os.environ:
    from stepgrade_hook import stuck, suites, template, tracer  # noqa: F401

    suites.warm(*wire.decode(os.environ.pop("STEPGRADE_TEMPLATE")))
    gc.freeze()
    template.multiply()
if "STEPGRADE_JOB" in os.environ:
    run_once()
else:
    serve(stdin.buffer)
