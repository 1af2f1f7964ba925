"""All that some lines of the program can reach, as a list that is equal only for the very same state."""

from __future__ import annotations

import builtins
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from types import CodeType, FrameType, FunctionType, GetSetDescriptorType, MemberDescriptorType, MethodType, ModuleType

from . import hashes, places, source
from .seen import fields_of, is_students

ABSENT = object()
# What these do depends on their arguments alone. Those of `print` that it writes to are looked at like any other.
PURE_NAMES = """abs all any bin bool chr dict divmod enumerate filter float format frozenset hex int isinstance len list
    map max min object oct ord pow print range repr reversed round set sorted str sum super tuple type zip""".split()
PURE = {id(value): value for name, value in vars(builtins).items() if name in PURE_NAMES}
# These attributes lead out of what is looked at: to frames, modules and classes.
ESCAPES = ("__", "f_", "gi_", "cr_", "ag_", "tb_")
HARMLESS = ("__init__", "__name__", "__main__")
CHARACTERS_IN_A_PART = 1000


class Doubt(Exception):
    """Something may change that cannot be seen."""


def look_up(name: str, frame: FrameType) -> object:
    for scope in (frame.f_locals, frame.f_globals, frame.f_builtins):
        if name in scope:
            return scope[name]
    return ABSENT


class State:
    def __init__(self, spend: Callable[[int], None]) -> None:
        self.spend = spend
        self.parts: list = []
        # Which variables share an object is part of the state. Each is kept, so that no id comes twice.
        self.met: dict[int, tuple[int, object]] = {}
        self.attributes: set[str] = set()
        self.has_set = False

    def add_attributes(self, names: Iterable[str]) -> None:
        self.attributes.update(names)

    def of_names(self, names: list[str], frame: FrameType) -> list:
        for name in names:
            # These reach a variable by another name than their own.
            if name == "super" or (name.startswith("__") and name not in HARMLESS):
                raise Doubt
            self.add(look_up(name, frame))
        escapes = any(name.startswith(ESCAPES) and name not in HARMLESS for name in self.attributes)
        # A set remembers where it last popped, and each new object has another hash.
        if escapes or (self.has_set and "pop" in self.attributes) or sys.stdout is not sys.__stdout__:
            raise Doubt
        return [*self.parts, hashes.count]

    def add_all(self, values: Iterable[object]) -> None:
        for value in values:
            self.add(value)
        self.parts.append(")")

    def add(self, value: object) -> None:
        kind = type(value)
        self.spend(1 + (len(value) // CHARACTERS_IN_A_PART if kind in (str, bytes) else 0))
        if kind in (int, str, bool, bytes) or value is None or value is ABSENT:
            self.parts.append((kind, value))
        elif kind in (float, complex, range):
            # Equality would take 0.0 for -0.0, and nan for nothing.
            self.parts.append((kind, repr(value)))
        elif id(value) in self.met:
            self.parts.append(self.met[id(value)][0])
        else:
            self.met[id(value)] = (len(self.met), value)
            self.parts.append(id(kind))
            self.add_inside(value, kind)

    def add_inside(self, value: object, kind: type) -> None:
        if kind in (list, tuple, deque, set, frozenset):
            self.has_set |= kind is set
            self.add_all((value.maxlen, *value) if kind is deque else value)
        elif kind is dict:
            self.add_all(part for item in value.items() for part in item)
        elif kind is FunctionType and value.__code__.co_filename in places.files:
            self.add_function(value)
        elif kind is MethodType:
            self.add_all((value.__func__, value.__self__))
        elif kind in (staticmethod, classmethod):
            self.add(value.__func__)
        elif kind is property:
            self.add_all((value.fget, value.fset, value.fdel))
        elif kind is type and is_students(value):
            own = [
                item
                for item in vars(value).items()
                if type(item[1]) not in (GetSetDescriptorType, MemberDescriptorType)
            ]
            self.add_all((*value.__bases__, *own))
        elif is_students(kind) and all(base is object or is_students(base) for base in kind.__mro__):
            self.add_all((kind, fields_of(value)))
        elif is_pure(value):
            self.parts.append(id(value))
            if kind is ModuleType:
                self.add_all(item for name, item in vars(value).items() if not (callable(item) or name[:2] == "__"))
        else:
            raise Doubt

    def add_function(self, function: FunctionType) -> None:
        cells = [cell.cell_contents if is_filled(cell) else ABSENT for cell in function.__closure__ or ()]
        self.parts.append(function.__code__)
        self.add_all((function.__defaults__, function.__kwdefaults__, function.__dict__, *cells))
        if imports_inside(function.__code__):
            raise Doubt
        codes = [function.__code__]
        for code in codes:
            codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            # Compiled code lists its attributes and its top-level names together.
            self.add_attributes(code.co_names)
            self.add_all(function.__globals__.get(name, vars(builtins).get(name, ABSENT)) for name in code.co_names)


@cache
def imports_inside(code: CodeType) -> bool:
    """A module that a function imports for itself is no top-level name."""
    for node in source.statements_in(source.compiled[code.co_filename].tree):
        if isinstance(node, source.DEFINITIONS) and node.name == code.co_name:
            if any(isinstance(inner, source.IMPORTS) for inner in source.statements_in(node)):
                return True
    return False


def is_filled(cell: object) -> bool:
    try:
        return cell.cell_contents is not ABSENT
    except ValueError:
        return False


def is_pure(value: object) -> bool:
    kind = type(value)
    if kind is ModuleType:
        return value.__name__ == "math" and vars(value).get("__file__", "").rpartition(".")[2] != "py"
    if kind is type(len) and type(value.__self__) is ModuleType and id(value) not in PURE:
        return is_pure(value.__self__)
    return id(value) in PURE or (kind is type and issubclass(value, BaseException) and value.__module__ == "builtins")
