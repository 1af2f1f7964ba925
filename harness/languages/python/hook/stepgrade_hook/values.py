"""Python's values in the harness's form. See harness/core/model/value.ts."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable
from types import SimpleNamespace

from . import source, wire

DEEPEST = 30
LARGEST_EXACT = 2**53
LARGEST_BYTES = 3 * 2**20
# JSON writes a character in at most this many bytes.
LONGEST_ESCAPE = 12
# Writing a whole number in decimal takes time with the square of its length.
MOST_BITS = 400_000
# Classes of the standard library whose text says all that there is to a value.
KNOWN_BY_TEXT = {
    "builtins": ("bytes", "bytearray", "complex", "range"),
    "datetime": ("date", "datetime", "time", "timedelta"),
    "decimal": ("Decimal",),
    "fractions": ("Fraction",),
}


class TooLarge(Exception):
    pass


def with_any_digits(convert: Callable[[object], object], number: object) -> object:
    """Python refuses to convert very long numbers. The program keeps that limit, and we must not."""
    if not hasattr(sys, "set_int_max_str_digits"):
        return convert(number)
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return convert(number)
    finally:
        sys.set_int_max_str_digits(limit)


def is_enum(kind: type) -> bool:
    """There can be none until the program has imported the module, which is slow to load."""
    return issubclass(kind, getattr(sys.modules.get("enum"), "Enum", ()))


def fields_of(value: object) -> dict[str, object] | None:
    """The fields of an object that can be compared by them."""
    kind = type(value)
    if is_enum(kind):
        return {"name": value.name}
    if kind.__name__ in KNOWN_BY_TEXT.get(kind.__module__, ()):
        return {"text": str(value)}
    if kind is deque:
        return {"items": list(value)}
    if kind is not SimpleNamespace and kind.__module__ not in source.module_names:
        return None
    members = [item for base in kind.__mro__ if "__slots__" in vars(base) for item in vars(base).items()]
    slots = [name for name, member in members if type(member).__name__ == "member_descriptor"]
    fields = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    if isinstance(value, BaseException):
        fields["args"] = value.args
    return {**fields, **getattr(value, "__dict__", {})}


def other(value: object) -> dict:
    try:
        text = repr(value)
    except Exception:
        text = type(value).__name__
    # An address differs from run to run.
    return {"$other": type(value).__name__, "text": (text.split(" at 0x")[0] + ">" if " at 0x" in text else text)[:200]}


class Writer:
    def __init__(self, room: int) -> None:
        self.room = room
        self.within: list[int] = []

    def write(self, value: object) -> object:
        self.room -= 2
        if self.room < 0:
            raise TooLarge
        if value is None or isinstance(value, (bool, str)):
            return value
        if isinstance(value, int):
            if value.bit_length() > MOST_BITS:
                raise TooLarge
            return int(value) if abs(value) < LARGEST_EXACT else {"$int": with_any_digits(str, int(value))}
        if isinstance(value, float):
            value = float(value)
            return value if value - value == 0 and not value.is_integer() else {"$float": repr(value)}
        if id(value) in self.within or len(self.within) >= DEEPEST:
            return {"$other": type(value).__name__, "text": "..."}
        self.within.append(id(value))
        written = self.write_parts(value)
        self.within.pop()
        return written

    def write_parts(self, value: object) -> object:
        if isinstance(value, (list, tuple, set, frozenset)):
            items = [self.write(item) for item in value]
            return items if isinstance(value, list) else {"$tuple" if isinstance(value, tuple) else "$set": items}
        if isinstance(value, dict):
            return {"$map": [[self.write(key), self.write(item)] for key, item in value.items()]}
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            return self.write(value.tolist())
        fields = fields_of(value)
        if fields is None:
            return other(value)
        return {"$object": type(value).__name__, "fields": {str(name): self.write(fields[name]) for name in fields}}


def to_wire(value: object, largest: int = LARGEST_BYTES) -> object:
    kind = type(value)
    if value is None or kind is bool or (kind is int and abs(value) < LARGEST_EXACT):
        return value
    if kind is str and LONGEST_ESCAPE * (len(value) + 1) <= largest:
        return value
    try:
        written = Writer(largest).write(value)
        if len(wire.to_json(written)) <= largest:
            return written
    except TooLarge:
        pass
    return {"$other": type(value).__name__, "text": f"a {type(value).__name__} that is too large to compare"}
