"""Counts the calls of a function, or has the harness answer them."""

from __future__ import annotations

import builtins
import errno
import os
from collections.abc import Callable
from functools import wraps
from types import ModuleType

from . import chance, files, streams, wire
from .literals import class_named, from_wire, updated
from .values import to_wire

LARGEST_VARIABLE = 64 * 1024


def counted(name: str, function: Callable) -> Callable:
    @wraps(function, updated=())
    def counter(*args: object, **named: object) -> object:
        wire.send("called", name=name)
        return function(*args, **named)

    return counter


def stand_in(name: str, function: Callable | None, variables: dict[str, object]) -> Callable:
    """`function` is the student's, if there is one, and `variables` are those of the main file."""
    order = getattr(getattr(function, "__code__", None), "co_varnames", ())

    def call(*args: object, **named: object) -> object:
        keys = sorted(named, key=lambda key: order.index(key) if key in order else len(order))
        return ask(name, [*args, *(named[key] for key in keys)], variables)

    return wraps(function, updated=())(call) if function else call


def data_in(variables: dict[str, object]) -> dict[str, object]:
    written = {
        name: to_wire(value, LARGEST_VARIABLE)
        for name, value in variables.items()
        if not (name.startswith("__") or callable(value) or isinstance(value, ModuleType))
    }
    return {name: value for name, value in written.items() if not (isinstance(value, dict) and "$other" in value)}


def exception_for(raised: dict) -> BaseException:
    if raised["error"] == "ENOENT":
        return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), raised["message"])
    kinds = [class_named(name) or getattr(builtins, name, None) for name in [raised["error"], *raised.get("bases", [])]]
    kind = next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseException)), Exception)
    # The class's own __init__ may want other arguments.
    error = kind.__new__(kind)
    error.args = (raised["message"],)
    return error


def ask(name: str, args: list[object], variables: dict[str, object]) -> object:
    files.flush_all()
    wire.send("stand-in", name=name, args=[to_wire(arg) for arg in args], variables=data_in(variables))
    reply = wire.decode(wire.answer().decode())
    streams.forget_place()
    del streams.ahead[max(0, len(streams.ahead) - reply["typed"]) :]
    chance.drawn = max(chance.drawn, reply["drawn"])
    for arg, after in zip(args, reply["args"]):
        updated(arg, after)
    for variable, after in reply["variables"].items():
        variables[variable] = updated(variables.get(variable), after)
    if "exit" in reply:
        raise SystemExit(reply["exit"])
    if "raised" in reply:
        raise exception_for(reply["raised"])
    return from_wire(reply["value"])
