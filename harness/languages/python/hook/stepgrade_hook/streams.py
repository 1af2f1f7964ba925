"""Standard input and output."""

from __future__ import annotations

import binascii
import io
import signal
import sys
from collections.abc import Callable
from sys import _getframe
from types import FrameType, ModuleType

from . import patching, places, starting, wire

# The lines that the harness has given ahead of the reads, the next one last.
ahead: list[str] = []
has_ended = False
# What is left of the input, once it has come all at once.
piped: io.BytesIO | None = None
# The program has asked the terminal for each key as it is pressed.
reads_keys = False
last_trail: places.Trail = ()
# In bytes. `on_much_printed` is called once, when they pass MUCH.
printed = 0
MUCH = 8192
on_much_printed: Callable[[FrameType], None] | None = None


def forget_place() -> None:
    """A new turn must be told again where its text comes from."""
    global last_trail
    last_trail = ()


def next_line(for_key: bool = False) -> bytes:
    """What is typed next, with its newline. At the end of input it is empty."""
    global has_ended, piped
    starting.cut_off()
    while not has_ended:
        flush(sys.stdout)
        forget_place()
        wire.catch_up()
        trail = places.trail(_getframe(1))
        frame = b'\0%s{"t":"read"%s' % (wire.token, b',"at":' + places.as_json(trail) if trail else b"")
        if for_key:
            frame += b',"key":true'
        # A read that goes round the hook takes its line from the harness, so the order would be lost.
        if ahead and (wire.unattended or not wire.direct):
            wire.put(frame + b',"served":true}\n')
            return ahead.pop().encode() + b"\n"
        wire.put(frame + b"}\n")
        line = wire.answer()
        if line == wire.token + b"I\n":
            # If the program's handler returns, the read goes on.
            signal.raise_signal(signal.SIGINT)
        elif line in (b"", wire.token + b"E\n"):
            has_ended = True
        elif line.startswith(wire.token + b"B"):
            has_ended, piped = True, io.BytesIO(binascii.a2b_base64(line[len(wire.token) + 1 :]))
        else:
            return line
    return piped.readline() if piped else b""


def next_key() -> str:
    """A line stands for its first key, and an empty one for Enter."""
    return next_line(for_key=True).decode()[:1]


class Output(io.RawIOBase):
    name = "<stdout>"
    mode = "wb"
    mid_line = False

    @property
    def raw(self) -> Output:
        return self

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: bytes) -> int:
        global last_trail, printed
        data = data if type(data) is bytes else bytes(memoryview(data))
        if starting.running:
            starting.running[-1].printed = True
        # print() writes its newline apart from its text.
        elif data == b"\n" and self.mid_line and last_trail and _getframe(1).f_lineno == last_trail[0][1]:
            wire.put(data)
        else:
            trail = places.trail(_getframe(1))
            if trail and trail != last_trail:
                last_trail = trail
                wire.put(b'\0%s{"t":"at","at":%s}\n%s' % (wire.token, places.as_json(trail), data))
            else:
                wire.put(data)
        self.mid_line = data[-1:] != b"\n"
        printed += len(data)
        if printed - len(data) <= MUCH < printed and on_much_printed:
            on_much_printed(_getframe(1))
        return len(data)

    def close(self) -> None:
        """A program may wrap this stream anew and drop the old wrapper, which would close it."""


class Input(io.RawIOBase):
    name = "<stdin>"
    mode = "rb"
    left = b""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: memoryview) -> int:
        if not self.left:
            self.left = next_key().encode() if reads_keys else next_line()
        size = min(len(buffer), len(self.left))
        buffer[:size], self.left = self.left[:size], self.left[size:]
        return size + (piped.readinto(memoryview(buffer)[size:]) if piped else 0)


def flush(stream: object) -> None:
    try:
        stream.flush()
    except (AttributeError, OSError, ValueError):
        pass


def patch_getpass(getpass: ModuleType) -> None:
    def ask(prompt: str = "Password: ", stream: object = None, *, echo_char: str | None = None) -> str:
        # At a terminal the prompt is seen among the output.
        flush(sys.stdout)
        Output().write(str(prompt).encode())
        line = sys.__stdin__.readline() if piped else next_line().decode()
        if not line:
            raise EOFError
        return line.removesuffix("\n")

    patching.replace(getpass, "getpass", ask)


def patch_termios(termios: ModuleType) -> None:
    """Gives the program a terminal's settings, of which one counts: whether it reads lines or keys."""
    local_modes = 3

    def get(_: object) -> list:
        modes = termios.ECHO | (0 if reads_keys else termios.ICANON)
        return [0, 0, 0, modes, termios.B38400, termios.B38400, [b"\0"] * termios.NCCS]

    def put(_: object, when: int, settings: list) -> None:
        global reads_keys
        reads_keys = not settings[local_modes] & termios.ICANON

    patching.replace(termios, "tcgetattr", get)
    patching.replace(termios, "tcsetattr", put)


def open_input() -> None:
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Input()), "utf-8", newline="\n")
    sys.stdin.mode = "r"


def install() -> None:
    sys.stdout = sys.__stdout__ = io.TextIOWrapper(Output(), "utf-8", newline="\n", write_through=True)
    sys.stdout.mode = "w"
    open_input()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    patching.on_import("getpass", patch_getpass)
    patching.on_import("termios", patch_termios)
