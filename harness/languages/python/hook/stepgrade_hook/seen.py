"""Shows a value without running any of the program's code. See `Seen` in harness/core/model/trace.ts."""

from __future__ import annotations

import sys
from _weakref import ref
from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import MemberDescriptorType

from . import places
from .values import KNOWN_BY_TEXT, LARGEST_EXACT, to_wire

LONGEST_TEXT = 120
MOST_PARTS = 60
MOST_BITS = 2000
# A subclass may have methods of the student's, so each value is read through the one of these that it extends.
BUILT_IN = (bool, int, float, str, list, tuple, dict, set, frozenset, deque)
BRACKETS = {list: "[]", tuple: "()", dict: "{}", set: "{}", frozenset: ("frozenset({", "})"), deque: ("deque([", "])")}

# By id: the number, and what keeps that id from coming to mean another object.
numbers: dict[int, tuple[int, object]] = {}
count = 0


def base_of(kind: type) -> type | None:
    return next((base for base in BUILT_IN if issubclass(kind, base)), None)


def is_students(kind: type) -> bool:
    return getattr(sys.modules.get(kind.__module__), "__dict__", {}).get("__file__") in places.files


def fields_of(value: object) -> dict[str, object]:
    """What an object holds, with no property or __getattr__ asked."""
    fields = {}
    for base in type(value).__mro__:
        for name, member in vars(base).items() if "__slots__" in vars(base) else ():
            if type(member) is MemberDescriptorType:
                try:
                    fields[name] = member.__get__(value)
                except AttributeError:
                    pass
    try:
        return {**fields, **object.__getattribute__(value, "__dict__")}
    except AttributeError:
        return fields


def number_of(value: object) -> int:
    global count
    key = id(value)
    if key not in numbers:
        try:
            keeper = ref(value, lambda _: numbers.pop(key, None))
        except TypeError:
            keeper = value
        count += 1
        numbers[key] = (count, keeper)
    return numbers[key][0]


class Writer:
    """Gives a value's text and its data in one walk, of at most MOST_PARTS parts."""

    def __init__(self) -> None:
        self.room = MOST_PARTS
        self.is_whole = True
        self.within: list[int] = []

    def partly(self, text: str) -> tuple[str, None]:
        self.is_whole = False
        return text, None

    def write(self, value: object) -> tuple[str, object]:
        self.room -= 1
        kind = type(value)
        if value is None or kind is bool or (kind is int and -LARGEST_EXACT < value < LARGEST_EXACT):
            return repr(value), value
        base = base_of(kind)
        if base is str:
            start = str.__getitem__(value, slice(LONGEST_TEXT + 1))
            return (repr(start), start) if len(start) <= LONGEST_TEXT else self.partly(repr(start))
        if base is int and int.bit_length(value) > MOST_BITS:
            return self.partly("<a very large int>")
        if base in (int, float):
            return base.__repr__(value), to_wire(base.__pos__(value))
        if id(value) in self.within:
            return self.partly("...")
        self.within.append(id(value))
        written = self.write_collection(value, base) if base else self.write_object(value)
        self.within.pop()
        return written

    def write_each(self, items: Iterable[tuple], join: str = "") -> tuple[str, list[list]]:
        texts, data = [], []
        for item in items:
            if self.room <= 0:
                texts.append(self.partly("...")[0])
                break
            parts = [self.write(part) for part in item]
            texts.append(join.join(text for text, _ in parts) if join != "=" else f"{parts[0][1]}={parts[1][0]}")
            data.append([part for _, part in parts])
        return ", ".join(texts), data

    def write_collection(self, value: object, base: type) -> tuple[str, object]:
        items = dict.items(value) if base is dict else zip(base.__iter__(value))
        text, data = self.write_each(islice(items, MOST_PARTS), ": ")
        text += "," if base is tuple and len(data) == 1 else ""
        text = "set()" if base is set and not text else text.join(BRACKETS[base])
        if base is dict:
            return text, {"$map": data}
        data = [item for (item,) in data]
        return text, data if base in (list, deque) else {"$tuple" if base is tuple else "$set": data}

    def write_object(self, value: object) -> tuple[str, object]:
        kind = type(value)
        name = kind.__name__
        if is_students(kind):
            fields = fields_of(value)
            if type(fields.get("_name_")) is str and "_value_" in fields:
                return f"{name}.{fields['_name_']}", {"$object": name, "fields": {"name": fields["_name_"]}}
            text, data = self.write_each((item for item in fields.items() if type(item[0]) is str), "=")
            return f"{name}({text})", {"$object": name, "fields": {str(key): item for key, item in data}}
        if issubclass(kind, BaseException):
            return self.partly(f"{name}({self.write_each(zip(BaseException.args.__get__(value)))[0]})")
        if kind.__module__ == "numpy" and hasattr(kind, "tolist") and value.size <= MOST_PARTS:
            text = self.write(value.tolist())[0]
            return self.partly(f"array({text})" if value.shape else text)
        if name in KNOWN_BY_TEXT.get(kind.__module__, ()) and not getattr(value, "tzinfo", None):
            try:
                return self.partly(repr(value[:LONGEST_TEXT] if kind in (bytes, bytearray) else value))
            except ValueError:  # It has too many digits.
                pass
        return self.partly(f"<{name}>")


def see(value: object) -> dict:
    writer, kind = Writer(), type(value)
    text, data = writer.write(value)
    seen = {"text": text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…", "type": kind.__name__}
    if writer.is_whole:
        seen["value"] = data
    base = base_of(kind)
    if base is str or base in BRACKETS:
        seen["length"] = base.__len__(value)
    if base in (list, dict, set, deque) or (not base and is_students(kind)):
        seen["id"] = number_of(value)
    return seen
