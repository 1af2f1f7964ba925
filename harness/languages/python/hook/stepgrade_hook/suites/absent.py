"""Stands in for the student's modules while tests are listed with no solution."""

from __future__ import annotations

import os
from collections.abc import Iterable


def anything(name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(name)
    from unittest.mock import MagicMock

    return MagicMock(name=name)


def make_up(paths: Iterable[str]) -> None:
    for path in paths:
        if not os.path.exists(path):
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
            with open(path, "w") as file:
                file.write(f"from {__name__} import anything as __getattr__\n" if path.endswith(".py") else "")
