"""Where in the student's files something happens."""

from __future__ import annotations

from sys import _getframe
from types import FrameType

from . import wire

MOST_CALLERS = 4
MOST_FRAMES = 20

# The student's files: the name in a code object, and the name in the submission.
files: dict[str, str] = {}
Trail = tuple[tuple[str, int, str], ...]
described: dict[Trail, bytes] = {}


def stack_frame(path: str, line: int | None, function: str) -> dict:
    frame = {"file": files[path], "line": line or 1}
    return frame if function == "<module>" else {**frame, "function": function}


def here() -> dict | None:
    """The student's statement that is running."""
    frame = _getframe(1)
    while frame and frame.f_code.co_filename not in files:
        frame = frame.f_back
    return frame and {"file": files[frame.f_code.co_filename], "line": frame.f_lineno or frame.f_code.co_firstlineno}


def importer() -> str | None:
    """The file whose import statement is running."""
    frame = _getframe(1)
    while frame and frame.f_globals.get("__package__") in ("importlib", __package__):
        frame = frame.f_back
    return frame and frame.f_code.co_filename


def trail(frame: FrameType | None) -> Trail:
    """The student's statement that is running, and those that led to it. It is found at every print."""
    found: Trail = ()
    while frame:
        code = frame.f_code
        if code.co_filename in files:
            found += ((code.co_filename, frame.f_lineno, code.co_name),)
            if len(found) > MOST_CALLERS:
                break
        frame = frame.f_back
    return found


def as_json(steps: Trail) -> bytes:
    if steps not in described:
        if len(steps) == 1:
            described[steps] = wire.to_json(stack_frame(*steps[0])).encode()
        else:
            place, *callers = map(as_json, zip(steps))
            described[steps] = b'%s,"callers":[%s]}' % (place[:-1], b",".join(callers))
    return described[steps]


def frames_of(error: BaseException) -> list[dict]:
    frames, trace = [], error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        if code.co_filename in files:
            frames.append(stack_frame(code.co_filename, trace.tb_lineno, code.co_name))
        trace = trace.tb_next
    return frames[-MOST_FRAMES:]


def last_line_of(error: BaseException) -> dict | None:
    frames = frames_of(error)
    return {"file": frames[-1]["file"], "line": frames[-1]["line"]} if frames else None


def thrown(error: BaseException) -> dict:
    try:
        message = str(error)[:1000]
    except Exception:
        message = ""
    kind, *bases = [base.__name__ for base in type(error).__mro__[:-1]]
    return {"error": kind, "bases": bases, "message": message, "frames": frames_of(error)}
