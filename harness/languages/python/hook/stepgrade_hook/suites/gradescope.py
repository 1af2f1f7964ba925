"""What tests import from gradescope_utils. The real package looks for submissions in a folder that is not here."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from types import ModuleType

Decorator = Callable[[Callable], Callable]
FOLDERS = ("/autograder/submission", "/autograder/source")

# What the running test has given itself.
scores: list[float] = []


def marking(**marks: object) -> Decorator:
    def mark(test: Callable) -> Callable:
        for name, value in marks.items():
            setattr(test, f"__{name}__", value)
        return test

    return mark


def passing(name: str, argument: Callable[[float], object], **marks: object) -> Decorator:
    def wrap(test: Callable) -> Callable:
        return marking(**marks)(wraps(test)(lambda *args, **named: test(*args, **{**named, name: argument})))

    return wrap


def install() -> None:
    def check_submitted_files(paths: Iterable[str], base: str | None = None) -> list[str]:
        return [path for path in paths if not os.path.isfile(os.path.join(base or ".", path))]

    decorators = {
        "weight": lambda val: marking(weight=val),
        "number": lambda val: marking(number=str(val)),
        "visibility": lambda val: marking(visibility=val),
        "hide_errors": lambda val="Test failed": marking(hide_errors=val),
        "tags": lambda *names: marking(tags=names),
        "merge_subtests": lambda *_: marking(),
        "partial_credit": lambda weight: passing("set_score", scores.append, weight=weight),
        "leaderboard": lambda column_name, sort_order="desc": passing("set_leaderboard_value", lambda _: None),
    }
    contents = {
        "": {},
        ".autograder_utils": {},
        ".autograder_utils.decorators": decorators,
        ".autograder_utils.files": {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": "."},
        ".autograder_utils.json_test_runner": {"JSONTestRunner": None},
    }
    for tail, names in contents.items():
        module = sys.modules[f"gradescope_utils{tail}"] = ModuleType(f"gradescope_utils{tail}")
        vars(module).update(names, __path__=[])
        parent, _, name = module.__name__.rpartition(".")
        if parent:
            setattr(sys.modules[parent], name, module)


def marks_of(test: object, name: str) -> dict:
    """A listed test's fields, from the attributes that the decorators set."""
    number, weight = getattr(test, "__number__", None), getattr(test, "__weight__", None)
    return {
        "name": name if number is None else f"{number} {name}",
        "weight": None if weight is None else max(0.0, float(weight)),
        "hidden": getattr(test, "__visibility__", None) not in (None, "visible"),
        "onlySays": str(getattr(test, "__hide_errors__", None) or "") or None,
    }


def credit_of(test: object) -> float | None:
    """The share of its weight that a test which is over has given itself."""
    score, weight = scores[-1] if scores else getattr(test, "__score__", None), getattr(test, "__weight__", None)
    scores.clear()
    if score is None or not weight:
        return None
    share = float(score) / float(weight)
    return min(share, 1.0) if share > 0 else 0.0
