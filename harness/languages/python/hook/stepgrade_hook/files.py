"""The files that a program opens."""

from __future__ import annotations

import builtins
import io
import os
import sys
from weakref import ref

from . import patching, places, streams, windows, wire

_open = io.open
STANDARD_INPUT = (0, "/dev/stdin")
STANDARD_OUTPUT = (1, "/dev/stdout")

opened: set[ref] = set()
# While a case watches for files left open. Holding a file keeps Python from closing it for the student.
held: list[tuple[io.IOBase, dict | None]] | None = None


class DefaultEncoding(str):
    """What pathlib and others pass on when the program has named no encoding."""


def tracked_open(
    file: object,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: object = None,
) -> io.IOBase:
    if file in STANDARD_INPUT or file in STANDARD_OUTPUT:
        binary = io.BufferedReader(streams.Input()) if file in STANDARD_INPUT else streams.Output()
        return binary if "b" in mode else io.TextIOWrapper(binary, encoding, errors, newline, write_through=True)
    if isinstance(file, int):
        wire.go_direct()
    elif "b" not in mode and errors is None and (encoding is None or isinstance(encoding, DefaultEncoding)):
        errors = windows.ENCODING_FALLBACK
    if newline is None and not {"r", "+", "b"} & set(mode):
        # On Windows too, so that a program earns the same there.
        newline = "\n"
    stream = _open(windows.find_file(file), mode, buffering, encoding, errors, newline, closefd, opener)
    opened.add(ref(stream, opened.discard))
    if held is not None:
        held.append((stream, places.here()))
    return stream


def left_open() -> list[dict] | None:
    return held and [{"name": str(stream.name), "at": at} for stream, at in held if at and is_open(stream)]


def is_open(stream: io.IOBase) -> bool:
    try:
        return not stream.closed
    except ValueError:  # Its buffer was detached.
        return False


def flush_all() -> None:
    """Does what Python does on its way out."""
    streams.flush(sys.stdout)
    streams.flush(sys.stderr)
    for reference in list(opened):
        stream = reference()
        if stream is not None and is_open(stream):
            streams.flush(stream)


def install() -> None:
    patching.replace(io, "open", tracked_open)
    builtins.open = io.open
    if hasattr(io, "text_encoding"):
        patching.replace(io, "text_encoding", lambda encoding, _=2: encoding or DefaultEncoding("utf-8"))
    for name in ("exists", "isfile", "isdir"):
        patching.replace(os.path, name, lambda test, path: test(windows.find_file(path)), getattr(os.path, name))
