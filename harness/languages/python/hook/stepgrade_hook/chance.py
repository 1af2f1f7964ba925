"""Makes the random module give the scripted draws, and then numbers from a fixed seed."""

from __future__ import annotations

import os
from _random import Random

from . import wire

# On import, random asks to be seeded anew after every fork. Its own generator is never used here.
register_at_fork = getattr(os, "register_at_fork", None)
os.register_at_fork = lambda **_: None
import random  # noqa: E402

os.register_at_fork = register_at_fork

UNSCRIPTED_TOLD = 100

script: list[tuple[int, int]] = []
drawn = 0
shuffle_to = "first"
generator = Random(1)
# A list that is shuffled again still has its items counted in their first order.
first_orders: dict[int, tuple[list, list]] = {}


def take(**facts: object) -> tuple[int, int] | None:
    global drawn
    drawn += 1
    if drawn <= len(script) + UNSCRIPTED_TOLD:
        wire.send("draw", at=wire.here(), **facts)
    return script[drawn - 1] if drawn <= len(script) else None


def seeded_below(size: int) -> int:
    return generator.getrandbits(size.bit_length() + 32) % size


def below(_: object, size: int) -> int:
    if size <= 0:
        return 0
    draw = take(range=min(size, 2**53 - 1))
    if not draw:
        return seeded_below(size)
    index, count = draw
    scaled = (2 * index + 1) * size // (2 * count)
    # From a wide range, one number serves both those who scale it and those who take a remainder.
    return scaled - scaled % count + index if size >= 2 * count * count else scaled


def fraction(_: object = None) -> float:
    draw = take()
    return (draw[0] + 0.5) / draw[1] if draw else generator.random()


def shuffle(items: list) -> None:
    order = first_orders.setdefault(id(items), (items, list(items)))[1]
    if any(item not in order for item in items):
        order = list(items)
    coming = script[drawn:]
    wanted = [order[index] for index, count in coming if count == len(order)]
    if coming and coming[0][1] == len(order):
        take(range=len(order), shuffle=True)
    else:
        wanted = []
    left, result = list(items), []
    for item in wanted:
        if item in left:
            result.append(left.pop(left.index(item)))
    while left:
        result.append(left.pop(seeded_below(len(left))))
    for index, item in enumerate(result if shuffle_to == "first" else reversed(result)):
        items[index] = item


def install() -> None:
    for kind in (random.Random, random.SystemRandom):
        kind._randbelow = below
        kind.random = fraction
        kind.shuffle = lambda _, items: shuffle(items)
    random.random = fraction
    random.shuffle = shuffle
    random.getrandbits = generator.getrandbits
