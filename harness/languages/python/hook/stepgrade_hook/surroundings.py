"""Sees whether the program asks the clock or the system for something that differs from run to run."""

from __future__ import annotations

from collections.abc import Callable
from sys import _getframe

from . import places

were_asked = False


def answer(ask: Callable, *args: object) -> object:
    """What a library asks for while it is being imported is not the program's."""
    global were_asked
    if not were_asked:
        frame = _getframe(1)
        while frame and not (
            frame.f_code.co_filename in places.files or "<frozen importlib" in frame.f_code.co_filename
        ):
            frame = frame.f_back
        were_asked = bool(frame) and frame.f_code.co_filename in places.files
    return ask(*args)
