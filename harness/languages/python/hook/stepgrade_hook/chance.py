"""The scripted draws, and after them numbers from a fixed seed."""

from __future__ import annotations

import random
from collections.abc import MutableSequence

from . import clock, places, wire

UNSCRIPTED_TOLD = 100
LARGEST_EXACT = 2**53 - 1
SECONDS_IN_A_DAY = 86400
LONGEST_SEED = 60

script: list[tuple[int, int]] = []
drawn = 0
shuffle_to = "first"
# The seed that is told with a draw: that of the generator which the program is drawing from.
seed_in_use: str | None = None
# Its methods are taken before the class is patched.
generator = random.Random(1)
seeded_bits, seeded_fraction = generator.getrandbits, generator.random
# A list that is shuffled again still has its items counted in their first order.
first_orders: dict[int, tuple[MutableSequence, list]] = {}


def take(**facts: object) -> tuple[int, int] | None:
    global drawn
    drawn += 1
    if drawn <= len(script) + UNSCRIPTED_TOLD:
        wire.send("draw", at=places.here(), seed=seed_in_use, **facts)
    return script[drawn - 1] if drawn <= len(script) else None


def seeded_below(size: int) -> int:
    return seeded_bits(size.bit_length() + 32) % size


def below(size: int, low: int | None = None) -> int:
    """A whole number from 0. `low` is what the program will add to it, if that is known."""
    draw = take(range=min(size, LARGEST_EXACT), low=low if low is None or abs(low) <= LARGEST_EXACT else None)
    if not draw:
        return seeded_below(size)
    index, count = draw
    scaled = (2 * index + 1) * size // (2 * count)
    # From a wide range, one number serves both those who scale it and those who take a remainder.
    return scaled - scaled % count + index if size >= 2 * count * count else scaled


def fraction() -> float:
    draw = take()
    return (draw[0] + 0.5) / draw[1] if draw else seeded_fraction()


def shuffle(items: MutableSequence) -> None:
    left = list(items)
    coming, result = script[drawn:], []
    if shuffle_to == "drawn" and len(coming) >= len(left):
        while left:
            result.append(left.pop(below(len(left))))
    elif coming:
        order = first_orders.setdefault(id(items), (items, list(left)))[1]
        if any(item not in order for item in left):
            order = list(left)
        if coming[0][1] == len(order):
            take(range=len(order), shuffle=True)
            for item in [order[index] for index, count in coming if count == len(order)]:
                if item in left:
                    result.append(left.pop(left.index(item)))
    while left:
        result.append(left.pop(seeded_below(len(left))))
    for index, item in enumerate(reversed(result) if shuffle_to == "last" else result):
        items[index] = item


def is_chosen(seed: object) -> bool:
    """Whether a seed is the program's own choice. The time of day, in any unit, is not."""
    if not isinstance(seed, (int, float)):
        return seed is not None
    now = clock.now()
    return not any((now - SECONDS_IN_A_DAY) * unit < seed < (now + 1) * unit for unit in (1, 1e3, 1e6, 1e9))


def told_seed(seed: object) -> str | None:
    """A short text that differs where seeds do. None for an object, such as a generator, that may hold anything."""
    if isinstance(seed, (list, tuple)):
        parts = [told_seed(part) for part in seed]
        text = None if None in parts else f"[{', '.join(parts)}]"
    elif isinstance(seed, int) and seed.bit_length() > 128:
        text = hex(seed)
    else:
        # NumPy's numbers are not Python's.
        is_plain = isinstance(seed, (str, bytes, bytearray, float)) or hasattr(seed, "__index__")
        text = (str(seed) or "''") if is_plain else None
    return f"{text[:LONGEST_SEED]} {hash(text)}" if text and len(text) > LONGEST_SEED else text
