"""Makes `random` and `secrets` draw from the script. Without one, a generator with a chosen seed is left alone."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable
from functools import wraps
from random import Random, SystemRandom

from . import chance
from .surroundings import system_bits

# No item of a list answers to a number from these.
DISTRIBUTIONS = """betavariate binomialvariate expovariate gammavariate gauss lognormvariate normalvariate
    paretovariate triangular vonmisesvariate weibullvariate""".split()
# More bits than this are a key or a seed, and no draw.
MOST_DRAWN_BITS = 64

# The least number that the running randint or randrange can give.
low: int | None = None


def is_left_alone(generator: Random) -> bool:
    return generator is chance.generator or (generator.follows_seed and not chance.script)


def unless_seeded(real: Callable, ours: Callable) -> Callable:
    @wraps(real)
    def method(self: Random, *args: object, **named: object) -> object:
        if is_left_alone(self):
            return real(self, *args, **named)
        chance.seed_in_use = self.told_seed
        return ours(*args, **named)

    return method


def noting_low(real: Callable, low_of: Callable[..., object]) -> Callable:
    @wraps(real)
    def method(self: Random, *args: object, **named: object) -> int:
        global low
        try:
            low = operator.index(low_of(*args, **named))
        except TypeError:
            low = None
        try:
            return real(self, *args, **named)
        finally:
            low = None

    return method


def unscripted(real: Callable) -> Callable:
    @wraps(real)
    def method(self: Random, *args: object, **named: object) -> float:
        if is_left_alone(self) or type(self) not in (Random, SystemRandom):
            return real(self, *args, **named)
        chance.seed_in_use = self.told_seed
        chance.take(unscripted=f"random.{real.__name__}")
        return real(chance.generator, *args, **named)

    return method


def bits(count: int) -> int:
    if count > MOST_DRAWN_BITS:
        return system_bits(count)
    return chance.below(1 << count, 0) if chance.script else chance.seeded_bits(count)


def patch_seeding() -> None:
    real_seed, real_getstate, real_setstate = Random.seed, Random.getstate, Random.setstate

    def seed(self: Random, a: object = None, version: int = 2) -> None:
        self.follows_seed, self.told_seed = chance.is_chosen(a), chance.told_seed(a)
        real_seed(self, a if self.follows_seed else 0, version)

    def getstate(self: Random) -> tuple:
        # The program may come back to this state, so from here on the generator needs a sequence of its own.
        if not self.follows_seed:
            seed(self, system_bits(16))
            self.told_seed = None
        return real_getstate(self)

    def setstate(self: Random, state: tuple) -> None:
        real_setstate(self, state)
        self.follows_seed, self.told_seed = True, None

    Random.seed, Random.getstate, Random.setstate = seed, getstate, setstate


def install() -> None:
    Random.follows_seed, Random.told_seed = False, None
    patch_seeding()
    for kind in (SystemRandom, Random):
        # Every way of picking a whole number comes down to this private method, and to no public one.
        kind._randbelow = unless_seeded(kind._randbelow, lambda size: chance.below(size, low) if size > 0 else 0)
        kind.random = unless_seeded(kind.random, chance.fraction)
        kind.getrandbits = unless_seeded(kind.getrandbits, bits)
    Random.shuffle = unless_seeded(Random.shuffle, lambda x: chance.shuffle(x))
    Random.randint = noting_low(Random.randint, lambda a, b: a)
    Random.randrange = noting_low(Random.randrange, first_of)
    for name in DISTRIBUTIONS:
        if hasattr(Random, name):
            setattr(Random, name, unscripted(getattr(Random, name)))
    shared = random.seed.__self__
    for name in random.__all__:
        if hasattr(shared, name):
            setattr(random, name, getattr(shared, name))


def first_of(start: int, stop: int | None = None, step: int = 1) -> int | None:
    return None if step != 1 else 0 if stop is None else start
