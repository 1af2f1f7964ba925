"""Puts our functions in the place of Python's, in modules that are loaded or yet to be."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial, update_wrapper
from importlib.machinery import ModuleSpec
from types import ModuleType

Patch = Callable[[ModuleType], None]
waiting: dict[str, Patch] = {}


class BuiltIn(partial):
    """Like a built-in function, it does not turn into a method when a class holds it."""

    def __get__(self, *_: object) -> BuiltIn:
        return self

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __reduce__(self) -> str:
        return self.__name__


def replace(module: ModuleType, name: str, function: Callable, *first: object) -> None:
    replacement = update_wrapper(BuiltIn(function, *first), getattr(module, name))
    # Pickling looks a function up in the module that it names.
    replacement.__module__ = module.__name__
    setattr(module, name, replacement)


def on_import(name: str, patch: Patch) -> None:
    if name in sys.modules:
        patch(sys.modules[name])
    else:
        waiting[name] = patch


class PatchingLoader:
    """Loads a module with its own loader, and then patches it."""

    def __init__(self, spec: ModuleSpec) -> None:
        self.spec, self.loader = spec, spec.loader
        self.create_module = self.loader.create_module

    def exec_module(self, module: ModuleType) -> None:
        module.__loader__ = self.spec.loader = self.loader
        self.loader.exec_module(module)
        waiting[self.spec.name](module)

    def __getattr__(self, name: str) -> object:
        return getattr(self.loader, name)


class Finder:
    """Finds modules as Python does, and steps in for those that we load or patch."""

    def __init__(self) -> None:
        # It may give another spec for what was found, or for what was not.
        self.adopt: Callable[[str, ModuleSpec | None], ModuleSpec | None] = lambda name, spec: None

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        others = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (finder.find_spec(name, path, target) for finder in others if hasattr(finder, "find_spec"))
        spec = next(filter(None, specs), None)
        adopted = self.adopt(name, spec)
        if not adopted and spec and spec.loader and name in waiting:
            spec.loader = PatchingLoader(spec)
        return adopted or spec


finder = Finder()


def install() -> None:
    sys.meta_path.insert(0, finder)
