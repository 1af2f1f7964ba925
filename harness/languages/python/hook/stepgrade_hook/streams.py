"""Standard input and output, sleep, and the files that a program opens."""

from __future__ import annotations

import builtins
import io
import sys
import time
from _weakref import ref

from . import wire

_open = io.open
opened: list[tuple[ref, dict | None]] = []
# Holding a file keeps Python from closing it for the student.
held: list[object] | None = None


class Output(io.RawIOBase):
    name = "<stdout>"
    last: dict | None = None

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: bytes) -> int:
        at = wire.here()
        if at and at != Output.last:
            Output.last = at
            wire.send("at", at=at)
        wire.put(data)
        return len(data)

    def close(self) -> None:
        """A program may wrap this stream anew and drop the old wrapper, which would close it."""


class Input(io.RawIOBase):
    name = "<stdin>"
    left = b""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: memoryview) -> int:
        if not self.left:
            flush_stdout()
            self.left = wire.ask("read", at=wire.here())
            Output.last = None
        size = min(len(buffer), len(self.left))
        buffer[:size], self.left = self.left[:size], self.left[size:]
        return size


def tracked_open(file: object, *args: object, **options: object) -> object:
    if isinstance(file, int):
        wire.go_direct()
    stream = _open(file, *args, **options)
    opened.append((ref(stream), wire.here()))
    if held is not None:
        held.append(stream)
    return stream


def still_open() -> list[tuple[io.IOBase, dict | None]]:
    streams = [(reference(), at) for reference, at in opened]
    return [(stream, at) for stream, at in streams if stream is not None and not stream.closed]


def flush_stdout() -> None:
    try:
        sys.stdout.flush()
    except (AttributeError, ValueError):
        pass


def flush_all() -> None:
    """Does what Python does on its way out."""
    flush_stdout()
    for stream in [sys.stderr, *(stream for stream, _ in still_open())]:
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass


def free_sleep() -> None:
    """Sleeping moves the clocks on, and takes no time."""
    slept = [0.0]
    real_sleep = time.sleep

    def sleep(seconds: float) -> None:
        real_sleep(min(seconds, 0))
        slept[0] += seconds

    time.sleep = sleep
    for name in ("time", "monotonic", "perf_counter"):
        real_clock = getattr(time, name)
        setattr(time, name, lambda clock=real_clock: clock() + slept[0])


def install() -> None:
    sys.stdout = sys.__stdout__ = io.TextIOWrapper(Output(), "utf-8", newline="\n", write_through=True)
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Input()), "utf-8")
    builtins.open = io.open = tracked_open
    free_sleep()
