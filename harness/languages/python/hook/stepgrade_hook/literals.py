"""Makes Python's values from the harness's form."""

from __future__ import annotations

import sys
from collections import deque
from types import SimpleNamespace

from . import source, wire
from .values import is_enum, to_wire, with_any_digits

# How to make the standard library's values from their text: the module, and the method if it is not the class itself.
FROM_TEXT = {
    "date": ("datetime", "fromisoformat"),
    "datetime": ("datetime", "fromisoformat"),
    "time": ("datetime", "fromisoformat"),
    "Decimal": ("decimal", "__call__"),
    "Fraction": ("fractions", "__call__"),
    "complex": ("builtins", "__call__"),
}


def class_named(name: str) -> type | None:
    """A class of the program's, or one that it has imported."""
    found = (vars(sys.modules[module]).get(name) for module in source.module_names if module in sys.modules)
    return next((kind for kind in found if isinstance(kind, type)), None)


def make_object(name: str, fields: dict[str, object]) -> object:
    if name in FROM_TEXT and list(fields) == ["text"]:
        module, method = FROM_TEXT[name]
        kind = getattr(__import__(module), name)
        return (kind if method == "__call__" else getattr(kind, method))(fields["text"])
    if name == "deque" and list(fields) == ["items"]:
        return deque(fields["items"])
    kind = SimpleNamespace if name == "SimpleNamespace" else class_named(name)
    if not kind:
        wire.fail(kind="missing", name=name, defined=[])
    if is_enum(kind):
        return kind[fields["name"]]
    made = kind.__new__(kind)
    for field, value in fields.items():
        object.__setattr__(made, field, value)
    return made


def hashable(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return tuple(map(hashable, value))
    return frozenset(value) if isinstance(value, set) else value


def from_wire(value: object) -> object:
    if isinstance(value, list):
        return [from_wire(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$tuple" in value:
        return tuple(from_wire(value["$tuple"]))
    if "$set" in value:
        return set(map(hashable, from_wire(value["$set"])))
    if "$map" in value:
        return {hashable(key): item for key, item in from_wire(value["$map"])}
    if "$int" in value:
        return with_any_digits(int, value["$int"])
    if "$object" in value:
        return make_object(value["$object"], {name: from_wire(field) for name, field in value["fields"].items()})
    return float(value["$float"]) if "$float" in value else value["text"]


def updated(old: object, value: object) -> object:
    """Changes `old` in place to be `value` where it can, since the program may hold it under other names too."""
    if to_wire(old) == value:
        return old
    form = value if isinstance(value, dict) else {}
    if isinstance(old, list) and isinstance(value, list):
        old[:] = updated_items(old, value)
    elif isinstance(old, dict) and "$map" in form:
        pairs = [(hashable(from_wire(key)), item) for key, item in form["$map"]]
        items = {key: updated(old.get(key), item) for key, item in pairs}
        old.clear()
        old.update(items)
    elif isinstance(old, set) and "$set" in form:
        old.clear()
        old.update(from_wire(value))
    elif form.get("$object") == type(old).__name__ and hasattr(old, "__dict__") and not is_enum(type(old)):
        vars(old).update({name: updated(vars(old).get(name), field) for name, field in form["fields"].items()})
    else:
        return from_wire(value)
    return old


def updated_items(old: list, values: list) -> list:
    """Items that only moved stay the same objects. One that changed is taken to be the one that was in its place."""
    unused: dict[str, list[int]] = {}
    for index, item in enumerate(old):
        unused.setdefault(wire.to_json(to_wire(item)), []).append(index)
    if len(old) == len(values) and len({id(item) for item in old}) == len(old):
        texts = sorted(map(wire.to_json, values))
        if texts != sorted(text for text, indexes in unused.items() for _ in indexes):
            return [updated(item, value) for item, value in zip(old, values)]
    return [old[same.pop(0)] if (same := unused.get(wire.to_json(value))) else from_wire(value) for value in values]
