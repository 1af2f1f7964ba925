"""Runs a case's statements on a loaded program."""

from __future__ import annotations

import os
import sys
from types import ModuleType

from . import chance, source, streams, wire
from .loader import Loader
from .values import from_wire, to_wire

ABSENT = object()
TAKES_MORE = 0x04


def code_of(function: object) -> object:
    """The code of a student's function, method or class."""
    function = function.__init__ if isinstance(function, type) else getattr(function, "__wrapped__", function)
    code = getattr(function, "__code__", None)
    return code if code and code.co_filename in wire.files else None


def defined_at(function: object) -> dict | None:
    code = code_of(function)
    return code and {"file": wire.files[code.co_filename], "line": code.co_firstlineno}


class Calls:
    def __init__(self, loader: Loader, module: ModuleType) -> None:
        self.loader, self.module, self.job = loader, module, loader.job
        self.own: dict[str, object] = {}

    def find(self, dotted: str) -> tuple[object, object]:
        """The value of a name, and the last object that was looked in."""
        first, *rest = dotted.split(".")
        holder, value = self.module, self.own.get(first, ABSENT)
        if rest and value is ABSENT and os.path.exists(os.path.join(os.path.dirname(self.loader.main), f"{first}.py")):
            value = __import__(first)
        if value is ABSENT:
            value = getattr(holder, first, ABSENT)
        for part in rest:
            if value is not ABSENT:
                holder, value = value, getattr(value, part, ABSENT)
        return value, holder

    def need(self, name: str) -> object:
        value, holder = self.find(name)
        if value is not ABSENT:
            return value
        if self.loader.mishap:
            raise self.loader.mishap
        places = [(other, defined_at(getattr(holder, other, None))) for other in dir(holder)]
        wire.fail(kind="missing", name=name, defined=[{"name": other, "at": at} for other, at in places if at])

    def check(self, name: str, function: object, given: int) -> None:
        code, at = code_of(function), defined_at(function)
        if not code:
            return
        wire.send("definition", at=at)
        if code.co_firstlineno in source.compiled[code.co_filename].stubs:
            wire.fail(kind="unwritten", name=name, at=at)
        plain = function.__init__ if isinstance(function, type) else getattr(function, "__wrapped__", function)
        accepts = code.co_argcount - (isinstance(function, type) or hasattr(function, "__self__"))
        if given < accepts - len(plain.__defaults__ or ()) or (given > accepts and not code.co_flags & TAKES_MORE):
            wire.fail(kind="parameters", name=name, given=given, accepts=accepts, at=at)

    def execute(self, statement: dict) -> object:
        if "callee" not in statement:
            return from_wire(statement["value"])
        function = self.need(statement["callee"])
        args = [self.need(arg["name"]) if "name" in arg else from_wire(arg["value"]) for arg in statement["args"]]
        self.check(statement["callee"], function, len(args))
        return function(*args)

    def run(self) -> None:
        for statement in self.job["call"]:
            if "." in statement.get("callee", ""):
                self.find(statement["callee"])
        for name, value in self.job["variables"].items():
            setattr(self.find(name)[1], name.rpartition(".")[2], from_wire(value))
        self.loader.loading = False
        chance.drawn = 0
        streams.flush_stdout()
        wire.send("loaded", skipped=self.loader.skipped)
        streams.forget_place()
        before = len(streams.opened)
        streams.held = [] if self.job["trackOpenFiles"] else None
        for _ in range(self.job["repeat"]):
            value = None
            for statement in self.job["call"]:
                value = self.execute(statement)
                if "target" in statement:
                    self.own[statement["target"]] = value
            wire.send("returned", value=to_wire(value))
        streams.flush_all()
        del streams.opened[:before]
        left = [(stream, at) for stream, at in streams.still_open() if at and stream is not sys.stdin]
        values = {name: self.find(name)[0] for name in self.job["inspect"]}
        inspected = {name: to_wire(value) for name, value in values.items() if value is not ABSENT}
        wire.send("done", inspected=inspected, openFiles=[{"name": str(file.name), "at": at} for file, at in left])
