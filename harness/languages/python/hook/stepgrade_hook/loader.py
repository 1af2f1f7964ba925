"""Runs the student's modules, with the job's variables, counters and stand-ins put in as they appear."""

from __future__ import annotations

import errno
import os
import sys
from _frozen_importlib_external import PathFinder
from types import ModuleType

from . import chance, source, streams, wire
from .values import from_wire, to_wire


def stand_in(name: str, *args: object) -> object:
    streams.flush_stdout()
    reply = wire.decode(wire.ask("stand-in", name=name, args=[to_wire(arg) for arg in args]).decode())
    streams.forget_place()
    chance.drawn = max(chance.drawn, reply["drawn"])
    if "missingFile" in reply:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), reply["missingFile"])
    for arg, after in zip(args, reply["args"]):
        if isinstance(arg, (list, dict)) and to_wire(arg) != after:
            arg.clear()
            (arg.extend if isinstance(arg, list) else arg.update)(from_wire(after))
    return from_wire(reply["value"])


class Loader:
    def __init__(self, job: dict, folder: str) -> None:
        self.job = job
        self.folder = folder + os.sep
        self.main = os.path.join(folder, *job["main"].split("/"))
        self.watched = {*job["count"], *job["standIns"]}
        # While functions are being loaded, the program must not start.
        self.loading = "call" in job
        self.skipped: dict | None = None
        self.mishap: BaseException | None = None

    def find_spec(self, name: str, path: object = None, target: object = None) -> object:
        spec = PathFinder.find_spec(name, path or [os.path.dirname(self.main)])
        if not (spec and spec.origin and spec.origin.startswith(self.folder) and spec.origin.endswith(".py")):
            return None
        spec.loader = self
        return spec

    def create_module(self, spec: object) -> None:
        return None

    def load_main(self) -> ModuleType:
        name = os.path.basename(self.main).rpartition(".")[0] if self.loading else "__main__"
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = self.main
        sys.path.insert(0, os.path.dirname(self.main))
        sys.meta_path.insert(len(sys.meta_path) - 1, self)
        for function in self.job["standIns"]:
            setattr(module, function, self.wrap(function, None))
        if not self.calls_other_modules():
            self.exec_module(module)
        return module

    def calls_other_modules(self) -> bool:
        """Whether the statements can do without the main file, whose top level may do harm."""
        statements = self.job.get("call", [])
        own = {statement.get("target") for statement in statements}
        callees = [statement["callee"].partition(".") for statement in statements if "callee" in statement]
        beside = os.path.dirname(self.main)
        found = [dot and (first in own or os.path.exists(f"{beside}/{first}.py")) for first, dot, _ in callees]
        return bool(found) and all(found)

    def exec_module(self, module: ModuleType) -> None:
        path, names = module.__file__, vars(module)
        wire.files[path] = path[len(self.folder) :].replace(os.sep, "/")
        code = source.read(path)
        if not code.quiet:
            wire.go_direct()
        prefix = "" if path == self.main else f"{module.__name__}."
        for statement in code.statements:
            if self.loading and statement.starts:
                self.skipped = self.skipped or {"file": wire.files[path], "line": statement.node.lineno}
                continue
            try:
                exec(statement.code, names)
            except BaseException as error:
                if not self.loading or isinstance(error, SyntaxError):
                    raise
                # The functions below this statement can still be graded.
                self.mishap = self.mishap or error
            for name in statement.binds:
                if prefix + name in self.job["variables"]:
                    names[name] = from_wire(self.job["variables"][prefix + name])
                elif prefix + name in self.watched and callable(names.get(name)):
                    names[name] = self.wrap(prefix + name, names[name])

    def wrap(self, name: str, function: object) -> object:
        def wrapper(*args: object, **named: object) -> object:
            if name in self.job["count"]:
                wire.send("called", name=name)
            if name not in self.job["standIns"]:
                return function(*args, **named)
            order = getattr(getattr(function, "__code__", None), "co_varnames", ())
            keys = sorted(named, key=lambda key: order.index(key) if key in order else len(order))
            return stand_in(name, *args, *(named[key] for key in keys))

        wrapper.__wrapped__ = function
        return wrapper
