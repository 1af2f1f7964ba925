"""Runs the job in the environment or, with none there, forks for each job on standard input."""

from __future__ import annotations

import sys

# A plain run begins with these modules. A student's file can take the name of any other.
STARTUP_MODULES = set(sys.modules)

import gc  # noqa: E402
import os  # noqa: E402
import signal  # noqa: E402

from stepgrade_hook import job, source, wire  # noqa: E402


def run_once() -> None:
    request = {name: os.environ.pop(f"STEPGRADE_{name.upper()}") for name in ("token", "draws", "job")}
    os.environ.pop("STEPGRADE_NOW", None)
    fields = wire.decode(request["job"])
    job.run({**request, "job": fields, "cpuMs": fields["cpuMs"]})


def serve() -> None:
    # Alone in its group, the server can end what a job left running.
    sweeps = os.getpgrp() == os.getpid()
    for line in open(os.dup(0), encoding="utf-8"):
        request = wire.decode(line)
        os.chdir(request["folder"])
        if not source.warmed:
            source.warm(request["job"]["main"])
            # Each page that a child writes to must be copied, and a collection would write to them all.
            gc.freeze()

        child = os.fork()
        if child == 0:
            os.dup2(3, 0)
            os.closerange(3, 5)
            job.run(request)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if sweeps:
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            os.killpg(os.getpid(), signal.SIGHUP)
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
        ended = b'\0%s{"t":"ended","status":%d}\n' % (
            request["token"].encode(),
            status if status >= 0 else 128 - status,
        )
        os.write(2, ended)
        os.write(1, ended)


del sys.path[0]
job.install(startup_modules=STARTUP_MODULES, **wire.decode(os.environ.pop("STEPGRADE_PROGRAM", "{}")))
if "STEPGRADE_JOB" in os.environ:
    run_once()
else:
    serve()
