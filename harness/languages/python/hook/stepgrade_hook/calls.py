"""Loads a program without starting it, and runs a case's statements on it."""

from __future__ import annotations

import builtins
import operator
import sys
from collections.abc import Callable
from types import CodeType, ModuleType

from . import chance, files, places, starting, streams, threads, wire
from .literals import from_wire
from .loader import ABSENT, Loader
from .values import to_wire


def unwrapped(function: object) -> object:
    function = function.__init__ if isinstance(function, type) else function
    while "__wrapped__" in getattr(function, "__dict__", ()):
        function = function.__wrapped__
    return function


def code_of(function: object) -> CodeType | None:
    """The code of a student's function, method or class."""
    code = getattr(unwrapped(function), "__code__", None) if callable(function) else None
    return code if isinstance(code, CodeType) and code.co_filename in places.files else None


def defined_at(function: object) -> dict | None:
    code = code_of(function)
    return code and {"file": places.files[code.co_filename], "line": code.co_firstlineno}


def attribute(holder: object, name: str) -> object:
    try:
        return getattr(holder, name)
    except AttributeError as error:
        # One from inside a property is the student's crash.
        if places.frames_of(error):
            raise
        return ABSENT


class Calls:
    def __init__(self, loader: Loader) -> None:
        self.loader, self.job = loader, loader.job
        self.main = ModuleType(loader.main_name)
        self.modules: dict[str, ModuleType] = {}
        self.own: dict[str, object] = {}
        self.has_used_program = False

    def load(self) -> None:
        """Imports the files that the job names. A fault in any other file does not count."""
        names, targets = [*self.job["inspect"], *self.job["variables"]], {"=="}
        for statement in self.job["call"]:
            targets.add(statement.get("target"))
            if "code" not in statement:
                names.append(statement.get("callee") or statement.get("name") or "==")
            arguments = [*statement.get("args", ()), *statement.get("named", {}).values()]
            names += [argument["name"] for argument in arguments if "name" in argument]
            names += statement["check"]["inspect"] if "check" in statement else []
        modules, needs_main = [], any("code" in statement for statement in self.job["call"])
        for name in names:
            first = name.partition(".")[0]
            if first not in targets and (module := self.loader.module_holding(name)):
                modules.append(module)
            elif first not in targets and (first not in vars(builtins) or self.loader.main_may_bind(first)):
                needs_main = True
        sys.argv = starting.Arguments(sys.argv)
        if needs_main or not modules:
            self.main = self.loader.import_main()
        for name in modules:
            self.modules[name.partition(".")[0]] = __import__(name)
        for name, value in self.job["variables"].items():
            setattr(self.find(name)[1], name.rpartition(".")[2], from_wire(value))
        sys.argv = list.copy(sys.argv)
        self.loader.loading = False

    def find(self, dotted: str) -> tuple[object, object]:
        """The value of a name, and the last object that was looked in."""
        first, *rest = dotted.split(".")
        holder, value = self.main, self.own.get(first, ABSENT)
        if value is ABSENT:
            value = self.modules[first] if rest and first in self.modules else attribute(holder, first)
            self.has_used_program |= value is not ABSENT and bool(places.files)
        for part in rest:
            if value is not ABSENT:
                holder, value = value, attribute(value, part)
        return value, holder

    def need(self, name: str, built_in: object = ABSENT) -> object:
        value, holder = self.find(name)
        if value is ABSENT and built_in is ABSENT:
            # A property must not run, so methods are looked up in the class.
            scope = holder if isinstance(holder, (ModuleType, type)) else type(holder)
            found = [(other, defined_at(getattr(scope, other, None))) for other in dir(scope)]
            wire.fail(kind="missing", name=name, defined=[{"name": other, "at": at} for other, at in found if at])
        return built_in if value is ABSENT else value

    def evaluate(self, argument: dict) -> object:
        return self.need(argument["name"]) if "name" in argument else from_wire(argument["value"])

    def invoke(self, statement: dict) -> object:
        name = statement["callee"]
        args = [self.evaluate(arg) for arg in statement["args"]]
        # The result of a built-in on the case's own values says nothing of the program, which must define it.
        is_on_program = self.has_used_program and any("name" in arg for arg in statement["args"])
        may_be_built_in = "target" in statement or is_on_program
        built_in = operator.eq if name == "==" else getattr(builtins, name, ABSENT) if may_be_built_in else ABSENT
        function = self.need(name, built_in)
        named = {key: self.evaluate(arg) for key, arg in statement.get("named", {}).items()}
        at = defined_at(function)
        if at:
            wire.send("definition", at=at)
        try:
            return function(*args, **named)
        except TypeError as error:
            # With no frame of the student's, Python refused the arguments before the function began.
            if at and not places.frames_of(error):
                accepts = code_of(function).co_argcount - (isinstance(function, type) or hasattr(function, "__self__"))
                if named or accepts == len(args):
                    wire.fail(kind="crash", **{**places.thrown(error), "frames": [at]})
                wire.fail(kind="parameters", name=name, given=len(args), accepts=accepts, at=at)
            raise

    def run_code(self, text: str) -> object:
        from . import code

        self.own = code.Names(self.main, self.own)
        try:
            return code.run(text, self.own, self.tell_definition)
        except NameError as error:
            name = str(error).split("'")[1:2]
            if name and not places.frames_of(error):
                self.need(name[0])
            raise

    def tell_definition(self, dotted: str) -> None:
        """Only a name, or a method of one, is looked up, since anything more could run the student's code."""
        first, _, method = dotted.partition(".")
        holder = self.own.get(first, vars(self.main).get(first))
        scope = holder if isinstance(holder, (ModuleType, type)) else type(holder)
        if at := defined_at(getattr(scope, method, None) if method else holder):
            wire.send("definition", at=at)

    def execute(self, statement: dict) -> object:
        if "code" in statement:
            return self.run_code(statement["code"])
        value = self.invoke(statement) if "callee" in statement else self.evaluate(statement)
        holder, _, name = statement.get("target", "").rpartition(".")
        if holder:
            setattr(self.need(holder), name, value)
        elif name:
            self.own[name] = value
        return value

    def check(self, statement: dict) -> object:
        value = None
        try:
            value = self.execute(statement)
            outcome = {"value": to_wire(value)}
        except (SystemExit, MemoryError):
            raise
        except BaseException as error:
            outcome = {"raised": places.thrown(error)}
        streams.flush(sys.stdout)
        wire.send("checked", inspected=self.inspect(statement["check"]["inspect"]), **outcome)
        return value

    def inspect(self, names: list[str]) -> dict[str, object]:
        return {name: to_wire(value) for name in names if (value := self.find(name)[0]) is not ABSENT}

    def run(self, on_loaded: Callable[[], None]) -> None:
        self.load()
        chance.drawn = 0
        streams.flush(sys.stdout)
        wire.send("loaded")
        streams.forget_place()
        files.held = [] if self.job["trackOpenFiles"] else None
        earlier = threads.running()
        on_loaded()
        for _ in range(self.job["repeat"]):
            value = None
            for statement in self.job["call"]:
                value = self.check(statement) if "check" in statement else self.execute(statement)
            wire.send("returned", value=to_wire(value))
        threads.wait_for_others(earlier)
        inspected = self.inspect(self.job["inspect"])
        files.flush_all()
        wire.send("done", inspected=inspected, openFiles=files.left_open())
