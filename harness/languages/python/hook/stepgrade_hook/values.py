"""Python's values in the harness's form, and back. See harness/run/value.ts."""

from __future__ import annotations

DEEPEST = 20
LARGEST_EXACT = 2**53


def to_wire(value: object, depth: int = 0) -> object:
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, int) and abs(value) < LARGEST_EXACT:
        return int(value)
    if isinstance(value, float):
        return value if value - value == 0 and not value.is_integer() else {"$float": repr(value)}
    if depth < DEEPEST and isinstance(value, (list, tuple)):
        items = [to_wire(item, depth + 1) for item in value]
        return items if isinstance(value, list) else {"$tuple": items}
    if depth < DEEPEST and isinstance(value, dict):
        return {"$map": [[to_wire(part, depth + 1) for part in pair] for pair in value.items()]}
    text = repr(value)
    # An address differs from run to run.
    return {"$other": type(value).__name__, "text": text.split(" at 0x")[0] + ">" if " at 0x" in text else text[:200]}


def from_wire(value: object) -> object:
    if isinstance(value, list):
        return [from_wire(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$tuple" in value:
        return tuple(from_wire(value["$tuple"]))
    if "$map" in value:
        return dict(from_wire(value["$map"]))
    return float(value["$float"]) if "$float" in value else value["text"]
