"""Frames to the harness, and its answers. Printed text shares their buffer, so the order holds."""

from __future__ import annotations

import json
import os

_raw_decode = json.JSONDecoder().raw_decode
to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_read, _write, _exit = os.read, os.write, os._exit
BUFFER_BYTES = 16384

token = b""
# The descriptors that answers come from and frames go to.
descriptors = [0, 1]
pending = bytearray()
# True once the program can reach its descriptors without us, or has threads, so that nothing may be held back.
direct = False
# True when the harness gives no answers.
unattended = False
noted: set[str] = set()


def decode(text: str) -> dict:
    return _raw_decode(text)[0]


def put(data: bytes) -> None:
    if direct:
        write(data)
    else:
        pending.extend(data)
        if len(pending) > BUFFER_BYTES:
            flush()


def write(data: bytes) -> None:
    while data:
        data = data[_write(descriptors[1], data) :]


def flush() -> None:
    data = bytes(pending)
    pending.clear()
    write(data)


def go_direct() -> None:
    global direct
    direct = True
    flush()


def present(fields: dict) -> dict:
    """JSON's null is a value, and never stands for a field that is absent."""
    for name in list(fields):
        if fields[name] is None and name != "value":
            del fields[name]
    return fields


def catch_up() -> None:
    """The tracer puts its own here, to send what it has held back."""


def send(kind: str, **fields: object) -> None:
    catch_up()
    put_frame(kind, fields)


def put_frame(kind: str, fields: dict) -> None:
    fields["t"] = kind
    put(b"\0%s%s\n" % (token, to_json(present(fields)).encode()))


def note(code: str, at: dict | None, detail: str | None = None) -> None:
    if code not in noted:
        noted.add(code)
        send("note", code=code, detail=detail, at=at)


def answer() -> bytes:
    """The harness's line for the frame just sent. It is empty if standard input has been closed."""
    flush()
    if unattended:
        _exit(0)
    line = bytearray()
    while not line.endswith(b"\n"):
        more = _read(descriptors[0], 65536)
        if not more:
            return b""
        line += more
    if line[:-1] == token:
        _exit(0)
    return bytes(line)


def leave(status: int) -> None:
    """Ends the process. An exception would not do, since the program could catch it."""
    try:
        catch_up()
        flush()
    finally:
        _exit(status)


def fail(**fault: object) -> None:
    send("fault", fault=present(fault))
    leave(1)
