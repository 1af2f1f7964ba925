"""Runs the job in the environment or, with none there, forks for each job on standard input."""

from __future__ import annotations

import _signal as signal
import gc
import os
import sys

from stepgrade_hook import job, source, wire


def run_once() -> None:
    request = {name: os.environ.pop(f"STEPGRADE_{name.upper()}") for name in ("token", "draws", "job")}
    fields = wire.decode(request["job"])
    job.run({**request, "job": fields, "cpuMs": fields["cpuMs"], "folder": os.getcwd()})


def serve() -> None:
    # Alone in its group, the server can end what a job left running.
    sweeps = os.getpgrp() == os.getpid()
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    for line in open(os.dup(0), encoding="utf-8"):
        request = wire.decode(line)
        os.chdir(request["folder"])
        if not source.warmed:
            source.warm(request["job"]["main"])
            # Each page that a child writes to must be copied, and a collection would write to them all.
            gc.collect()
            gc.freeze()

        child = os.fork()
        if child == 0:
            os.dup2(3, 0)
            os.closerange(3, 5)
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            job.run(request)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if sweeps:
            os.killpg(os.getpid(), signal.SIGHUP)
        ended = b'\0%s{"t":"ended","status":%d}\n' % (
            request["token"].encode(),
            status if status >= 0 else 128 - status,
        )
        os.write(2, ended)
        os.write(1, ended)


del sys.path[0]
job.install()
if "STEPGRADE_JOB" in os.environ:
    run_once()
else:
    serve()
