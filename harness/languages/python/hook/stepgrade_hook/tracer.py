"""Tells of each line of the student's own code as it runs. See harness/core/model/trace.ts."""

from __future__ import annotations

import _thread
import ast
import sys
from functools import cache
from opcode import opname
from types import FrameType, ModuleType

from . import places, source, wire
from .seen import Writer, is_students, see

MOST_VARIABLES = 30
LONGEST_MESSAGE = 200
IS_FUNCTION = 1
UNCHANGING = (int, float, str, bool, type(None))
# The instructions at which a frame is left with no error, and those that take an iterator's end for what it is.
YIELDS = ("YIELD_VALUE", "YIELD_FROM", "RESUME")
RETURNS = ("RETURN_VALUE", "RETURN_CONST")
ITERATES = ("FOR_ITER", "END_FOR", "SEND", "END_SEND", "YIELD_FROM")

thread = _thread.get_ident()
order: dict[str, int] = {}
lines = calls = 0
skipped: dict[tuple[str, int], int] = {}
open_calls: list[Call] = []
# A file's top level may be run one statement at a time, and is one call all the same.
top_levels: dict[int, Call] = {}


class Outline:
    """Python tells of physical lines, and of each pass of a comprehension. A trace has statements."""

    def __init__(self, tree: ast.Module) -> None:
        self.starts: dict[int, int] = {}
        # Loops on one line, whose passes only follow each other.
        self.repeats: set[int] = set()
        self.bare_returns: set[int] = set()
        for node in source.statements_in(tree):
            place = getattr(node, "pattern", node)
            self.starts.update(dict.fromkeys(range(place.lineno, place.end_lineno + 1), place.lineno))
            if isinstance(node, (ast.For, ast.While)) and node.body[0].lineno == node.lineno:
                self.repeats.add(node.lineno)
            if isinstance(node, ast.Return) and getattr(node.value, "value", None) is None:
                self.bare_returns.add(node.lineno)
        if ast.get_docstring(tree, clean=False) is not None:
            self.starts[tree.body[0].lineno] = 0
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        self.assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}


@cache
def outline_of(path: str) -> Outline:
    return Outline(source.compiled[path].tree)


def is_data(value: object) -> bool:
    kind = type(value)
    return not (issubclass(kind, ModuleType) or (callable(value) and not is_students(kind)))


def instruction(frame: FrameType) -> str:
    return opname[frame.f_code.co_code[frame.f_lasti]]


def is_telling() -> bool:
    return lines <= order["first"] or lines > order["resume"]


class Call:
    """One call of a function, or a file's top level."""

    def __init__(self, frame: FrameType) -> None:
        global calls
        code = frame.f_code
        calls += 1
        self.outline, self.file = outline_of(code.co_filename), places.files[code.co_filename]
        self.function = None if code.co_name == "<module>" else code.co_name
        self.number, self.depth = calls, len(open_calls)
        self.line = 0
        self.is_throwing = False
        # What was last sent of each variable, after the value itself where that cannot change.
        self.sent: dict[str, tuple[object, dict]] = {}

    def variables(self, frame: FrameType) -> list[tuple[str, object, bool]]:
        code, top, assigned = frame.f_code, frame.f_globals, self.outline.assigned
        if self.function:
            own = [(name, value, name in code.co_freevars) for name, value in frame.f_locals.items()]
            own += [(name, top[name], True) for name in code.co_names if name in assigned and name in top]
        else:
            own = [(name, value, False) for name, value in top.items() if name in assigned]
        found = {}
        for variable in own:
            if is_data(variable[1]):
                found.setdefault(variable[0], variable)
        return list(found.values())[:MOST_VARIABLES]

    def send(self, event: str, frame: FrameType, **more: object) -> None:
        before, self.sent, changed = self.sent, {}, {}
        for name, value, is_outer in self.variables(frame):
            known, seen = before.pop(name, (self, None))
            if known is not value:
                now = {**see(value), "outer": True} if is_outer else see(value)
                if now != seen:
                    changed[name] = seen = now
            self.sent[name] = (value if type(value) in UNCHANGING else self, seen)
        line = self.line or frame.f_lineno or frame.f_code.co_firstlineno
        place = {"file": self.file, "line": line, "function": self.function, "depth": self.depth, "call": self.number}
        fields = {"event": event, **place, "set": changed or None, "unset": list(before) or None, **more}
        wire.send("step", **fields)

    def follow(self, frame: FrameType, event: str, arg: object) -> object:
        if event == "line":
            self.begin_line(frame)
        elif event == "exception":
            self.throw(frame, arg[1])
        elif event == "return":
            open_calls.pop()
            self.leave(frame, arg)
        return self.follow

    def begin_line(self, frame: FrameType) -> None:
        global lines
        line = self.outline.starts.get(frame.f_lineno, frame.f_lineno)
        self.is_throwing = False
        if not line or (line == self.line and line not in self.outline.repeats):
            return
        if lines >= order["most"]:
            wire.send("cut")
            wire.leave(0)
        self.line = line
        lines += 1
        if is_telling():
            self.send("line", frame)
        else:
            skipped[self.file, line] = skipped.get((self.file, line), 0) + 1

    def throw(self, frame: FrameType, error: BaseException) -> None:
        kind = type(error)
        if issubclass(kind, StopIteration) and instruction(frame) in ITERATES:
            return
        self.is_throwing = True
        if is_telling() and not issubclass(kind, (SystemExit, GeneratorExit)):
            self.send("throw", frame, thrown={"error": kind.__name__, "message": message_of(error)[:LONGEST_MESSAGE]})

    def leave(self, frame: FrameType, value: object) -> None:
        at = instruction(frame) if is_telling() and not self.is_throwing else None
        if at in RETURNS and not self.function:
            self.send("ran", frame)
        elif at in RETURNS or at in YIELDS:
            is_asked = value is not None or at in YIELDS or self.line in self.outline.bare_returns
            self.send("return" if is_asked or self.function == "<lambda>" else "end", frame, value=see(value))


def message_of(error: BaseException) -> str:
    args = BaseException.args.__get__(error)
    if type(error).__module__ == "builtins" and all(type(arg) in (str, type(None)) for arg in args[-1:]):
        return str(error) if len(args) < 2 or issubclass(type(error), OSError) else args[-1]
    return ", ".join(arg if type(arg) is str else Writer().write(arg)[0] for arg in args)


def enter(frame: FrameType, *_: object) -> object:
    code = frame.f_code
    if code.co_filename not in places.files:
        return None
    if code.co_name == "<module>":
        call = top_levels.get(id(frame.f_globals)) or top_levels.setdefault(id(frame.f_globals), Call(frame))
    # A class's body, a comprehension and a lambda are part of the statement that runs them.
    elif not code.co_flags & IS_FUNCTION or (code.co_name.startswith("<") and open_calls):
        return None
    else:
        call = Call(frame)
        if is_telling():
            call.send("call", frame)
    open_calls.append(call)
    return call.follow


def catch_up() -> None:
    counts: dict[str, list] = {}
    for (file, line), times in skipped.items():
        counts.setdefault(file, []).append((line, times))
    skipped.clear()
    for file, pairs in counts.items():
        wire.put_frame("skipped", {"file": file, "counts": pairs})
    # Python stops tracing when the tracer fails, as at the limit of recursion.
    if open_calls and not sys.gettrace() and _thread.get_ident() == thread:
        wire.put_frame("cut", {})


def start(trace: dict[str, int]) -> None:
    order.update(trace)
    wire.catch_up = catch_up
    sys.settrace(enter)
