"""Goes through a job on a program of our own, before the first fork.

The first times that Python runs a line, it fills caches. In a child, each of those writes would copy a page of memory.
"""

from __future__ import annotations

import os
import sys

from . import job, patching, places, source, streams, wire
from .calls import Calls
from .loader import Loader

FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "rehearsal")
# Python specializes a function's code after eight calls.
ROUNDS = 9
REQUEST = """{"token": "", "draws": "0/1", "cpuMs": 0, "changed": ["words.txt"], "job": {
  "main": "understudy.py", "args": [], "variables": {}, "count": [], "standIns": [], "skip": [], "shuffleTo": "first",
  "repeat": 1, "trackOpenFiles": false, "inspect": ["word"], "ahead": ["a"], "call": [
    {"target": "word", "value": "a"}, {"callee": "play", "args": [{"name": "word"}, {"value": ["b"]}]}]}}"""


def rehearse() -> None:
    """Leaves nothing behind that a job does not set anew."""
    before = os.getcwd(), sys.path[:], patching.finder.adopt
    os.chdir(FOLDER)
    program = Loader("understudy.py")
    program.load_head()
    for _ in range(ROUNDS):
        request = wire.decode(REQUEST)
        job.changes_sources(request)
        job.set_scene(request)
        program.take(request["job"])
        Calls(program).run()
        program.forget_modules()
        for record in (source.module_names, places.files, places.described, wire.pending):
            record.clear()
    del source.compiled[program.main]
    streams.open_input()
    folder, sys.path[:], patching.finder.adopt = before
    os.chdir(folder)
