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
# The lines that the harness has given ahead of the reads, the next one last.
ahead: list[str] = []
last_place: tuple[str, int] | None = None
place_frames: dict[tuple[str, int], bytes] = {}


def forget_place() -> None:
    """A new turn must be told again where its text comes from."""
    global last_place
    last_place = None


def next_line() -> bytes:
    # A read that goes round the hook takes its line from the harness, so the order would be lost.
    if wire.direct or not ahead:
        return wire.ask("read", at=wire.here())
    wire.send("read", at=wire.here(), served=True)
    return ahead.pop().encode() + b"\n"


class Output(io.RawIOBase):
    name = "<stdout>"

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: bytes) -> int:
        # This runs for every print, so it finds the student's frame itself, and keeps the frames that it makes.
        global last_place
        frame = sys._getframe(1)
        while frame and frame.f_code.co_filename not in wire.files:
            frame = frame.f_back
        place = frame and (frame.f_code.co_filename, frame.f_lineno)
        if place and place != last_place:
            last_place = place
            if place not in place_frames:
                place_frames[place] = b"\0" + wire.token + wire.encode("at", at=wire.place(frame))
            wire.pending += place_frames[place]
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
            self.left = next_line()
            forget_place()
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
