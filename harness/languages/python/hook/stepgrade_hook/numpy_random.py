"""Makes NumPy's generators draw from the script. Without one they are left alone, but for seeds from the clock."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import ModuleType

from . import chance, patching

DISTRIBUTIONS = "binomial exponential normal poisson randn standard_normal".split()


def patch(module: ModuleType) -> None:
    real_seed, real_rng = module.seed, module.default_rng
    patching.replace(module, "seed", lambda seed=None: real_seed(seed if chance.is_chosen(seed) else 1))
    patching.replace(module, "default_rng", lambda seed=None: real_rng(seed if chance.is_chosen(seed) else None))
    if not chance.script:
        return
    module.Generator, module.RandomState = scripted(module.Generator), scripted(module.RandomState)
    patching.replace(module, "default_rng", lambda seed=None: seeded(module.Generator(real_rng(1).bit_generator), seed))
    shared = seeded(module.RandomState(1), None)
    for name in vars(module.RandomState):
        if name in module.__all__:
            setattr(module, name, getattr(shared, name))


def seeded(generator: object, seed: object) -> object:
    generator.told_seed = chance.told_seed(seed)
    return generator


def scripted(kind: type) -> type:
    """A subclass whose methods take each number from the script. NumPy's own still checks the arguments."""
    numpy = sys.modules["numpy"]

    def filled(like: object, draw: Callable[..., object], *bounds: object) -> object:
        """A result of the same shape and type as NumPy's."""
        columns = [numpy.broadcast_to(bound, numpy.shape(like)).ravel().tolist() for bound in (0, *bounds)]
        numbers = [draw(*row[1:]) for row in zip(*columns)]
        if isinstance(like, numpy.ndarray):
            return numpy.array(numbers, like.dtype).reshape(like.shape)
        return type(like)(numbers[0])

    def whole(
        like: object, low: object, high: object = None, *_: object, endpoint: bool = False, **__: object
    ) -> object:
        low, high = (0, low) if high is None else (low, high)
        return filled(like, lambda low, high: int(low) + chance.below(int(high - low) + endpoint, int(low)), low, high)

    def fraction(like: object, *_: object, **__: object) -> object:
        return filled(like, chance.fraction)

    def uniform(like: object, low: object = 0.0, high: object = 1.0, size: object = None) -> object:
        return filled(like, lambda low, high: low + (high - low) * chance.fraction(), low, high)

    def choice(like: object, a: object, size: object = None, replace: bool = True, *_: object, **__: object) -> object:
        items = numpy.arange(a) if numpy.ndim(a) == 0 else numpy.asarray(a)
        taken: list[int] = []
        for _ in range(1 if size is None else int(numpy.prod(size))):
            index = chance.below(len(items))
            while not replace and index in taken:
                index = (index + 1) % len(items)
            taken.append(index)
        return items[taken[0]] if size is None else items[numpy.reshape(taken, size)]

    def permutation(like: object, x: object, **_: object) -> object:
        order = list(range(len(like)))
        chance.shuffle(order)
        return (numpy.arange(x) if numpy.ndim(x) == 0 else numpy.asarray(x))[order]

    def shuffle(self: object, x: object, **_: object) -> None:
        chance.seed_in_use = self.told_seed
        if isinstance(x, numpy.ndarray):
            x[:] = permutation(x, x)
        else:
            chance.shuffle(x)

    def start(self: object, *args: object, **named: object) -> None:
        kind.__init__(self, *args, **named)
        seeded(self, args[0] if args else named.get("seed"))

    def method(name: str, ours: Callable | None) -> Callable:
        def draw(self: object, *args: object, **named: object) -> object:
            chance.seed_in_use = self.told_seed
            like = getattr(plain, name)(*args, **named)
            if ours:
                return ours(like, *args, **named)
            chance.take(unscripted=f"numpy.random.{name}")
            return like

        return draw

    def reseed(self: object, seed: object = None) -> None:
        seeded(self, seed)

    ways = {"integers": whole, "randint": whole, "uniform": uniform, "choice": choice, "permutation": permutation}
    ways |= dict.fromkeys(("random", "rand", "random_sample"), fraction) | dict.fromkeys(DISTRIBUTIONS)
    plain = kind(sys.modules["numpy.random"].PCG64(1))
    methods = {name: method(name, ours) for name, ours in ways.items() if hasattr(kind, name)}
    if hasattr(kind, "seed"):
        methods["seed"] = reseed
    return type(kind.__name__, (kind,), {**methods, "__init__": start, "shuffle": shuffle})
