"""Tells the harness of each test: that it begins, and how it went."""

from __future__ import annotations

import ast
import os
import re
import sys
from collections.abc import Callable
from traceback import walk_tb

from .. import places, source, streams, wire
from ..calls import code_of, defined_at
from ..loader import Loader
from ..values import to_wire
from . import gradescope, watching
from .assertions import NOTHING, Assertion, assertion_in

LONGEST_TEXT = 4000
LARGEST_VALUE = 20_000
NO_SUCH_NAME = re.compile(r"cannot import name '(\w+)' from '([\w.]+)'|module '([\w.]+)' has no attribute '(\w+)'")


def text_of(value: object) -> str:
    try:
        text = value.__name__ if isinstance(value, type) else repr(value)
    except Exception:
        text = f"<{type(value).__name__}>"
    # An address differs from run to run.
    return re.sub(r" at 0x[0-9a-fA-F]+| id='\d+'", "", text[:LONGEST_TEXT])


def comparison_of(assertion: Assertion, is_returned: bool) -> dict | None:
    relation, actual, expected = assertion[:3]
    if relation == "raises":
        return {"relation": relation, "expected": expected}
    # That a condition is false says no more than its statement does.
    is_truth = type(actual).__name__ in ("bool", "bool_")
    if not relation or actual is NOTHING or (expected is NOTHING and is_truth and not is_returned):
        return None
    if type(expected).__name__.startswith("Approx"):
        relation, expected = "near" if relation == "equals" else relation, expected.expected
    if expected is None or type(expected) is bool:
        relation = {"is": "equals", "is-not": "differs"}.get(relation, relation)
    texts = {"actual": text_of(actual), "expected": None if expected is NOTHING else text_of(expected)}
    values = (
        {"expected": to_wire(expected, LARGEST_VALUE), "actual": to_wire(actual, LARGEST_VALUE)}
        if relation == "equals"
        else {}
    )
    is_plain = (
        values and texts["actual"] != texts["expected"] and not re.search(r'"\$(other|object)"', wire.to_json(values))
    )
    return wire.present(
        {"relation": relation, **texts, "values": values if is_plain else None, "isReturned": is_returned}
    )


def oriented(assertion: Assertion, calls: list[watching.Call]) -> tuple[Assertion, watching.Call | None]:
    """With the student's value on the left, and the call that returned it, if one did."""
    mirrored = assertion.mirrored()
    if assertion.is_reversed or type(assertion.left).__name__.startswith("Approx"):
        assertion = mirrored
    for call in reversed(calls):
        for each in (assertion, mirrored) if call is calls[-1] else (assertion,):
            if call.has_returned and call.result is each.left:
                return each, call
    return assertion, None


def missing_in(error: BaseException) -> dict | None:
    """The fault, if a test asked one of the student's modules for a name that it lacks."""
    found = isinstance(error, (ImportError, AttributeError)) and NO_SUCH_NAME.match(str(error))
    module = found and sys.modules.get(found[2] or found[3])
    if getattr(module, "__file__", None) not in places.files:
        return None
    defined = [{"name": name, "at": at} for name, value in vars(module).items() if (at := defined_at(value))]
    return {"kind": "missing", "name": found[1] or found[4], "defined": defined}


def statements_of(error: BaseException) -> list[tuple[str, ast.stmt]]:
    """The course's statements that were running, each with its file. The innermost is last."""
    steps = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    found = [(path, watching.statement_at(path, line)) for path, line in steps if path in watching.rewritten]
    return [(path, statement) for path, statement in found if statement]


def reads_on_import(error: BaseException) -> bool:
    """A test that supplies a stdin of its own may mean the import to run the program."""
    running = statements_of(error) if str(error) == "EOF when reading a line" else []
    if not running or not isinstance(running[-1][1], (ast.Import, ast.ImportFrom)):
        return False
    return not any("stdin" in ast.unparse(source.compiled[path].tree) for path, _ in running)


def outruns_input(error: BaseException) -> bool:
    """Whether the student's `input` was a test's own, and that had no more answers."""
    steps = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    own = [step for step in steps if step[0] in places.files]
    if not own or own[-1] == steps[-1] or not isinstance(error, (StopIteration, IndexError)):
        return False
    path, line = own[-1]
    calls = [node for node in ast.walk(source.compiled[path].tree) if isinstance(node, ast.Call)]
    return any(call.lineno == line and getattr(call.func, "id", None) == "input" for call in calls)


def fault_of(error: BaseException, program: Loader) -> dict:
    if isinstance(error, SyntaxError) and error is program.syntax_error:
        return program.syntax_fault()
    if isinstance(error, MemoryError):
        return wire.present({"kind": "limit", "limit": "memory", "at": places.last_line_of(error)})
    crash = {"kind": "crash", **places.thrown(error)}
    if outruns_input(error):
        # So it ends when real input has run out.
        return {**crash, **places.thrown(EOFError("EOF when reading a line")), "frames": crash["frames"]}
    if crash["frames"] and reads_on_import(error):
        return {**crash, "readsOnImport": True}
    call = watching.calls[-1] if watching.calls else None
    if crash["frames"] or not (isinstance(error, TypeError) and call and not call.has_returned):
        return (not crash["frames"] and missing_in(error)) or crash
    # With no frame of the student's, Python refused the arguments before the function began.
    function, (name, _, at) = call.function, call.describe().values()
    accepts = code_of(function).co_argcount - (isinstance(function, type) or hasattr(function, "__self__"))
    if call.named or accepts == len(call.args):
        return {**crash, "frames": [at]}
    return {"kind": "parameters", "name": name, "given": len(call.args), "accepts": accepts, "at": at}


def first_line_of(statement: ast.stmt) -> str:
    """Without the author's message, which is shown by itself."""
    if isinstance(statement, ast.Assert):
        statement = ast.Assert(statement.test, None)
    return ast.unparse(statement).partition("\n")[0][:LONGEST_TEXT]


def calls_behind(running: list[tuple[str, ast.stmt]]) -> list[watching.Call]:
    """The calls that the failed statement makes, or else those whose results it names. A helper's caller comes next."""
    for path, statement in reversed(running):
        parts = list(ast.walk(statement))
        used = {ast.unparse(part) for part in parts if isinstance(part, (ast.Name, ast.Attribute))} - {"self"}
        calls = [call for call in watching.calls if call.path == path]
        found = [call for call in calls if call.node in parts] or [call for call in calls if used & names_for(call)]
        if found:
            return found
    return []


def names_for(call: watching.Call) -> set[str]:
    """What its result is assigned to. A new object has none, since later calls give it its values."""
    statement = watching.statement_at(call.path, call.node.lineno)
    if isinstance(call.function, type) or not isinstance(statement, (ast.Assign, ast.AnnAssign)):
        return set()
    return {ast.unparse(part) for part in ast.walk(statement) if isinstance(getattr(part, "ctx", None), ast.Store)}


def failure_of(error: BaseException, program: Loader, is_assertion: bool) -> dict:
    steps = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    path, line = next((step for step in reversed(steps) if step[0] in watching.rewritten), (None, 0))
    running = statements_of(error)
    statement = running[-1][1] if running else None
    facts = {"statement": statement and first_line_of(statement)}
    calls = calls_behind(running) if running else list(watching.calls)
    call = calls[-1].describe() if calls else None
    if not is_assertion or (steps and steps[-1][0] in places.files):
        return {**facts, "call": call, "fault": fault_of(error, program)}
    assertion, returner = oriented(assertion_in(error, path, statement, steps[-1:] == [(path, line)]), calls)
    call = returner.describe() if returner else call
    # A test may catch the student's crash, and fail in its own words.
    if error.__context__ and places.frames_of(error.__context__):
        call = next((each.describe() for each in calls_behind(statements_of(error.__context__))[-1:]), call)
        return {**facts, "call": call, "message": assertion.message, "fault": fault_of(error.__context__, program)}
    return {**facts, "call": call, "message": assertion.message, "comparison": comparison_of(assertion, bool(returner))}


class Reporter:
    def __init__(self, program: Loader, tests: list[dict] | None, start_trace: Callable[[], None]) -> None:
        self.program, self.tests, self.start_trace = program, tests, start_trace
        self.process = os.getpid()
        self.running: str | None = None
        self.outcome: dict | None = None

    def begin(self, name: str) -> None:
        self.running, self.outcome = name, None
        watching.forget()
        wire.send("test", id=name)
        streams.forget_place()
        if name == self.tests[-1]["id"]:
            self.start_trace()

    def note(self, status: str, **facts: object) -> None:
        """Of several things that go wrong in one test, the first is told."""
        if not self.outcome or self.outcome["status"] == "passed":
            self.outcome = {"status": status, **facts}

    def fail(self, error: BaseException, is_assertion: bool = False, statement: str | None = None) -> None:
        # What the student's code does for a message is no part of the run.
        sys.settrace(None)
        if not self.outcome or self.outcome["status"] == "passed":
            facts = failure_of(error, self.program, is_assertion or isinstance(error, AssertionError))
            message = facts.get("message") and facts["message"][:LONGEST_TEXT]
            self.note("failed", **{**facts, "message": message, "statement": statement or facts["statement"]})

    def finish(self, test: object = None) -> None:
        # A process that the program forked does not speak for it.
        if os.getpid() != self.process:
            wire.leave(0)
        streams.flush(sys.stdout)
        credit = gradescope.credit_of(test)
        if self.outcome:
            wire.send("outcome", id=self.running, credit=credit, **self.outcome)
        else:
            wire.send("outcome", id=self.running, status="skipped")
        self.running = None

    def give_up(self, error: BaseException) -> None:
        """Ends the process on an error that no test caught."""
        fault = fault_of(error, self.program)
        if fault["kind"] == "crash" and not self.running:
            fault["loading"] = True
        if fault["kind"] == "crash" and self.tests is None and not fault["frames"]:
            fault.update(for_author(error, self.program))
        wire.fail(**fault)


def for_author(error: BaseException, program: Loader) -> dict:
    """While tests are listed, the line of the course's file is wanted, and what to do about a package."""
    steps = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    frames = [{"file": path[len(program.folder) :], "line": line} for path, line in steps if path in source.compiled]
    if not isinstance(error, ModuleNotFoundError):
        return {"frames": frames}
    remedy = f"Install it for {sys.executable}, or name another Python with --python."
    if error.name != "pytest":
        remedy += ' If it is a file of yours, add it to "support".'
    return {"frames": frames, "message": f"{error}. {remedy}"}
