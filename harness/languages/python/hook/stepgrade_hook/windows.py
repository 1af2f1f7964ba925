"""Lets a program that was written on Windows run as it did there, with a note of each difference."""

from __future__ import annotations

import codecs
import os
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType

from . import patching, places, streams, wire

ENCODING_FALLBACK = "strict-or-windows-1252"
CONSOLE_COMMANDS = {"cls", "pause", "color", "title", "chcp", "mode"}
_exists = os.path.lexists


def find_file(given: object) -> object:
    """The path as Windows would take it: a backslash parts folders, and the case of letters does not count."""
    path = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(path, str) or _exists(path):
        return given
    folder = os.getcwd() + "/"
    *parents, name = path.replace("\\", "/").removeprefix(folder).split("/")
    if parents[:1] == [""]:
        return given
    found = ""
    for part in parents:
        found += spelling_in(found, part) + "/"
        if not _exists(found):
            return given
    found += spelling_in(found, name)
    if found == path.removeprefix(folder):
        return given
    wire.note("backslash" if "\\" in path else "letter-case", places.here(), found)
    return found


def spelling_in(folder: str, name: str) -> str:
    try:
        names = sorted(os.listdir(folder or "."))
    except (OSError, ValueError):
        return name
    return name if name in names else next((other for other in names if other.lower() == name.lower()), name)


def read_as_windows(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    try:
        text = error.object[error.start : error.end].decode("cp1252")
    except UnicodeDecodeError:
        raise error from None
    wire.note("windows-1252", places.here())
    return text, error.end


def system(real: Callable[[str], int], command: str) -> int:
    words = command.lower().split() if isinstance(command, str) else []
    if words and words[0] in CONSOLE_COMMANDS and not {"&", "|", ";"} & set(command):
        wire.note("windows-command", places.here(), words[0])
        return 0
    return real(command)


def next_key() -> str:
    wire.note("msvcrt", places.here())
    return streams.next_key().replace("\n", "\r") or "\x1a"


def patch_msvcrt(module: ModuleType) -> None:
    module.getwch = module.getwche = next_key
    module.getch = module.getche = lambda: next_key().encode()
    module.putwch = lambda character: print(character, end="")
    module.putch = lambda byte: print(byte.decode(), end="")
    module.kbhit = lambda: not streams.has_ended


class Msvcrt:
    """Loads a module with the console functions of Windows's msvcrt."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        wire.note("msvcrt", places.here())
        patch_msvcrt(module)


def msvcrt_spec() -> ModuleSpec:
    # It takes the presence of msvcrt for a sign of Windows, so it must look first.
    import subprocess  # noqa: F401

    return ModuleSpec("msvcrt", Msvcrt())


def install() -> None:
    codecs.register_error(ENCODING_FALLBACK, read_as_windows)
    # On Windows itself, these would go to the console and wait there.
    patching.replace(os, "system", system, os.system)
    if os.name == "nt":
        patching.on_import("msvcrt", patch_msvcrt)
