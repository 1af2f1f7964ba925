"""Proves that a `while` loop can never end: it comes back to the very same state, and nothing else can reach it.

Each function here gives up at the first thing that it cannot see into. The program then runs on to its limit.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from functools import cache
from types import FrameType

from . import places, source, streams
from .seen import see
from .state import ABSENT, Doubt, State, look_up

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# What these are in the middle of is held where it cannot be read.
HIDING = (ast.For, ast.AsyncFor, ast.With, ast.AsyncWith)
MOST_NAMED = 3


def own_parts(statement: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a statement, without the blocks under it."""
    if isinstance(statement, source.DEFINITIONS):
        yield from ast.walk(statement)
        return
    for part in ast.iter_child_nodes(statement):
        if not (isinstance(part, (ast.stmt, ast.excepthandler)) or hasattr(part, "guard")):
            yield from ast.walk(part)


def lines_of(statement: ast.AST) -> range:
    numbers = [getattr(node, end, None) for node in own_parts(statement) for end in ("lineno", "end_lineno")]
    numbers = list(filter(None, [*numbers, getattr(statement, "lineno", None)]))
    return range(min(numbers), max(numbers) + 1)


class Loop:
    def __init__(self, node: ast.While) -> None:
        self.line, self.end = node.lineno, node.body[-1].end_lineno
        # By line: the variables and the attributes that its statement names.
        self.names: dict[int, set[str]] = {}
        self.attributes: dict[int, set[str]] = {}
        self.tested: dict[int, list[str]] = {}
        unfit = set()
        for statement in (node, *source.statements_in(node)):
            parts, lines = list(own_parts(statement)), lines_of(statement)
            found = sorted((part.lineno, part.col_offset, part.id) for part in parts if isinstance(part, ast.Name))
            names = [name for *_, name in found]
            attributes = {part.attr for part in parts if isinstance(part, ast.Attribute)}
            if isinstance(statement, source.IMPORTS + source.DEFINITIONS):
                names.append("__import__")
            for line in lines:
                self.names.setdefault(line, set()).update(names)
                self.attributes.setdefault(line, set()).update(attributes)
            if isinstance(statement, (ast.While, ast.If)):
                self.tested[statement.lineno] = names
            if len(lines) > 1 or isinstance(statement, HIDING) or any(isinstance(p, COMPREHENSIONS) for p in parts):
                unfit.update(lines)
        # When one of these lines begins, all that the pass has done is in its variables.
        plain = [statement for statement in (node, *node.body) if not hasattr(statement, "finalbody")]
        self.checkpoints = {statement.lineno for statement in plain if not hasattr(statement, "cases")} - unfit


@cache
def loops_in(path: str) -> list[Loop]:
    return [Loop(node) for node in source.statements_in(source.compiled[path].tree) if isinstance(node, ast.While)]


class Watch:
    """Looks for a cycle in one loop of one call, by Brent's method."""

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self.ran: set[int] = set()
        self.forget()

    def forget(self) -> None:
        self.saved: list | None = None
        self.passed, self.span = 0, 1

    def is_back(self, frame: FrameType, look: Look) -> bool:
        loop, line = self.loop, frame.f_lineno
        if not (line and loop.line <= line <= loop.end):
            self.forget()
            return False
        if line not in self.ran:
            self.ran.add(line)
            self.forget()
        if line not in loop.checkpoints:
            return False
        state = State(look.spend)
        for ran in self.ran:
            state.add_attributes(loop.attributes.get(ran, ()))
        names = sorted({name for ran in self.ran for name in loop.names.get(ran, ())})
        now = [frame.f_lasti, state.of_names(names, frame)]
        if now == self.saved:
            return True
        self.passed += 1
        if self.saved is None or self.passed >= self.span:
            self.saved, self.passed, self.span, self.printed = now, 0, 2 * self.span, streams.printed
            self.steady = {name: state_of(name, frame, look) for name in self.deciding()}
        else:
            self.steady = {name: was for name, was in self.steady.items() if was == state_of(name, frame, look)}
        return False

    def deciding(self) -> list[str]:
        """The names in the loop's test or, for `while True`, in the tests inside it that ran."""
        tested = self.loop.tested
        return tested[self.loop.line] or [name for line in sorted(self.ran) for name in tested.get(line, ())]

    def fault(self, frame: FrameType) -> dict:
        values = {name: look_up(name, frame) for name in self.steady}
        data = {name: value for name, value in values.items() if value is not ABSENT and not callable(value)}
        unchanged = [{"name": name, "text": see(value)["text"]} for name, value in data.items()]
        return {
            # The limit is the one that it would have come to.
            "limit": "output" if streams.printed > self.printed else "cpu",
            "at": {"file": places.files[frame.f_code.co_filename], "line": self.loop.line},
            "stuck": {"unchanged": [item for item in unchanged if item["text"] != "<module>"][:MOST_NAMED]},
        }


def state_of(name: str, frame: FrameType, look: Look) -> list:
    return State(look.spend).of_names([name], frame)


class Look:
    """Watches the loops that the program is in, for a bounded amount of work. `end` gets the fault, or None."""

    def __init__(self, frames: list[FrameType], work: int, end: Callable[[dict | None, FrameType], None]) -> None:
        self.work, self.end = work, end
        self.watches: dict[FrameType, list[Watch]] = {}
        for frame in frames:
            code, line = frame.f_code, frame.f_lineno or 0
            loops = [
                loop for loop in loops_in(code.co_filename) if code.co_firstlineno <= loop.line <= line <= loop.end
            ]
            # A lambda or a comprehension on a loop's lines is not the call that runs the loop.
            if loops and (code.co_name == "<module>" or not code.co_name.startswith("<")):
                self.watches[frame] = [Watch(loop) for loop in reversed(loops)]
                frame.f_trace = self.follow

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise Doubt

    def follow(self, frame: FrameType, event: str, _: object) -> object:
        watches = self.watches.get(frame, [])
        # A generator that yields is taken up again in a state that its caller may have changed.
        if event == "return":
            watches.clear()
        self.work -= 1
        for watch in list(watches) if event == "line" else ():
            try:
                if watch.is_back(frame, self):
                    self.end(watch.fault(frame), frame)
                    return None
            except (Doubt, RecursionError, MemoryError):
                watches.remove(watch)
        if self.work < 0 or not any(self.watches.values()):
            self.end(None, frame)
            return None
        return self.follow

    def close(self) -> None:
        for frame in self.watches:
            frame.f_trace = None
        self.watches = {}
