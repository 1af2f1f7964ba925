"""An object's hash comes from its address, so a set of objects has another order in each run. Ours are counted."""

from __future__ import annotations

import gc
import sys
from _weakref import ref

from . import source

# Each number costs memory. A set of more objects than this is not printed.
MOST_NUMBERED = 50_000

by_address = object.__hash__
# By id: the number, and what keeps that id from coming to mean another object.
numbers: dict[int, tuple[int, object]] = {}
count = 0


def __hash__(self: object) -> int:
    known = numbers.get(id(self))
    if known:
        return known[0]
    if count >= MOST_NUMBERED or type(self).__module__ not in source.module_names:
        return by_address(self)
    return number(self)


def number(item: object) -> int:
    global count
    key = id(item)
    try:
        keeper = ref(item, lambda _: numbers.pop(key, None))
    except TypeError:
        keeper = item
    count += 1
    return numbers.setdefault(key, (count, keeper))[0]


def install() -> None:
    """Classes that are made from now on inherit it. One in their own dictionary would mislead `dataclass`."""
    gc.get_referents(vars(object))[0]["__hash__"] = __hash__
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
