"""An object's hash comes from its address, so a set of objects has another order in each run. Ours are counted."""

from __future__ import annotations

import gc
import sys
from _weakref import ref
from collections.abc import Callable
from types import FunctionType, MethodType, ModuleType

from . import places, source

# Each number costs memory. A set of more objects than this is not printed.
MOST_NUMBERED = 50_000
# How many pointers lie between the head of a class and its function for hashing, in every version of Python.
HASH_SLOT = 13

by_address, by_parts = object.__hash__, MethodType.__hash__
# By id: the number, and what keeps that id from coming to mean another object.
numbers: dict[int, tuple[int, object]] = {}
count = 0


def __hash__(self: object) -> int:
    known = numbers.get(id(self))
    if known:
        return known[0]
    kind = type(self)
    if kind is FunctionType:
        is_own = self.__code__.co_filename in places.files
    else:
        is_own = kind is object or kind.__module__ in source.module_names
    return number(self) if is_own else by_address(self)


def hash_of_method(self: MethodType) -> int:
    owner = self.__self__
    if type(owner).__module__ not in source.module_names:
        return by_parts(self)
    return hash(((numbers.get(id(owner)) or (number(owner),))[0], self.__func__))


def number(item: object) -> int:
    global count
    if count >= MOST_NUMBERED:
        return by_address(item)
    key = id(item)
    try:
        keeper = ref(item, lambda _: numbers.pop(key, None))
    except TypeError:
        keeper = item
    count += 1
    return numbers.setdefault(key, (count, keeper))[0]


def hash_of_class(self: type) -> int:
    known = numbers.get(id(self))
    if known:
        return known[0]
    return number(self) if getattr(self, "__module__", None) in source.module_names else by_address(self)


def replace_hashes(ours: dict[type, Callable[..., int]], existing: list[type]) -> None:
    """Classes that are made from now on inherit ours. One in their own dictionary would mislead `dataclass`."""
    for kind, function in ours.items():
        gc.get_referents(vars(kind))[0]["__hash__"] = function
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
    try:
        # The public ctypes takes several times as long to load.
        from _ctypes import _SimpleCData, sizeof
    except ImportError:
        return

    class Pointer(_SimpleCData):
        _type_ = "P"

    def slot_of(kind: type) -> Pointer:
        return Pointer.from_address(id(kind) + object.__basicsize__ + HASH_SLOT * sizeof(Pointer))

    # Those that exist never look in their dictionaries, so they are given the slot of a class that does.
    looks_up = slot_of(type("Hashed", (), {"__hash__": __hash__})).value
    if slot_of(type).value == slot_of(ModuleType).value != looks_up:
        for kind in existing:
            slot_of(kind).value = looks_up


def install() -> None:
    replace_hashes({object: __hash__, MethodType: hash_of_method}, [object, FunctionType, MethodType])


def family_of(kind: type) -> list[type]:
    return [kind, *(member for child in type.__subclasses__(kind) for member in family_of(child))]


def count_classes() -> None:
    """It makes deepcopy take half as long again, so it is done only for a program that has both classes and sets."""
    files = source.compiled.values()
    if "__hash__" in vars(type) or not (any(f.makes_class for f in files) and any(f.makes_set for f in files)):
        return
    # A class that an earlier file has made may be a key already.
    for kind in family_of(object) if len(source.module_names) > 1 else ():
        numbers[id(kind)] = (by_address(kind), kind)
    replace_hashes({type: hash_of_class}, family_of(type))
