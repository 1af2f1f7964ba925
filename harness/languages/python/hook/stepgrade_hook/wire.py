"""Frames to the harness, and its answers. Printed text shares their buffer, so the order holds."""

from __future__ import annotations

import os
import sys
from _json import encode_basestring_ascii, make_encoder, make_scanner
from types import FrameType, SimpleNamespace

# The json package would import re, which takes longer than several cases do.
_encode = make_encoder(None, None, encode_basestring_ascii, None, ":", ",", False, False, False)
_scan = make_scanner(
    SimpleNamespace(
        strict=True, object_hook=None, object_pairs_hook=None, parse_float=float, parse_int=int, parse_constant=float
    )
)
_read, _write, _exit = os.read, os.write, os._exit
BUFFER_BYTES = 16384

token = b""
pending = bytearray()
# True once the program can reach its descriptors without us, so that nothing may be held back.
direct = False
# The student's files: the name in a code object, and the name in the submission.
files: dict[str, str] = {}


def decode(text: str) -> dict:
    return _scan(text, 0)[0]


def put(data: bytes) -> None:
    pending.extend(data)
    if direct or len(pending) > BUFFER_BYTES:
        flush()


def flush() -> None:
    while pending:
        del pending[: _write(1, pending)]


def go_direct() -> None:
    global direct
    direct = True
    flush()


def encode(kind: str, **fields: object) -> bytes:
    """A frame, without the marker that goes before it."""
    frame = {name: value for name, value in fields.items() if value is not None or name == "value"}
    frame["t"] = kind
    return "".join(_encode(frame, 0)).encode() + b"\n"


def send(kind: str, **fields: object) -> None:
    put(b"\0" + token + encode(kind, **fields))


def ask(kind: str, **fields: object) -> bytes:
    send(kind, **fields)
    flush()
    line = b""
    while not line.endswith(b"\n"):
        more = _read(0, 65536)
        if not more:
            _exit(0)
        line += more
    if line[:-1] == token:
        _exit(0)
    return line


def leave(status: int) -> None:
    """Ends the process. An exception would not do, since the program could catch it."""
    try:
        flush()
    finally:
        _exit(status)


def fail(**fault: object) -> None:
    send("fault", fault={name: value for name, value in fault.items() if value is not None})
    leave(1)


def place(frame: FrameType) -> dict:
    return {"file": files[frame.f_code.co_filename], "line": frame.f_lineno or frame.f_code.co_firstlineno}


def here() -> dict | None:
    """The student's statement that is running."""
    frame = sys._getframe(1)
    while frame and frame.f_code.co_filename not in files:
        frame = frame.f_back
    return frame and place(frame)
