"""What a failed assertion compared, and what its author said."""

from __future__ import annotations

import ast
import inspect
import re
from typing import NamedTuple

from . import watching

NOTHING = object()
OPERATORS = {
    **{ast.Eq: "equals", ast.NotEq: "differs", ast.Is: "is", ast.IsNot: "is-not", ast.In: "in", ast.NotIn: "not-in"},
    **{ast.Lt: "less", ast.LtE: "at-most", ast.Gt: "greater", ast.GtE: "at-least"},
}
METHODS = {
    **dict.fromkeys(
        "Equal Equals ListEqual TupleEqual DictEqual SetEqual SequenceEqual MultiLineEqual".split(), "equals"
    ),
    **{"NotEqual": "differs", "AlmostEqual": "near", "Is": "is", "IsNot": "is-not", "In": "in", "NotIn": "not-in"},
    **{"Less": "less", "LessEqual": "at-most", "Greater": "greater", "GreaterEqual": "at-least"},
    **{"IsInstance": "instance", "Regex": "matches", "True": "true", "False": "false"},
    **{"IsNone": "is", "IsNotNone": "is-not"},
}
# The same relation, with its sides changed round.
MIRRORED = {"less": "greater", "at-most": "at-least", "in": "contains", "not-in": "lacks"}
MIRRORED |= {after: before for before, after in MIRRORED.items()}
NOT_RAISED = re.compile(
    r"(?:DID NOT RAISE (?:<class '(?:[\w.]+\.)?)?(\w+)(?:'>)?|(\w+) not raised(?: by \S+)?(?: : (.*))?)", re.S
)


class Assertion(NamedTuple):
    """`left` must stand in this relation to `right`."""

    relation: str | None
    left: object = NOTHING
    right: object = NOTHING
    message: str | None = None
    # The left side is written out in the test, and the right is not.
    is_reversed: bool = False

    def mirrored(self) -> Assertion:
        if self.right is NOTHING or self.relation in ("instance", "matches"):
            return self
        return Assertion(MIRRORED.get(self.relation, self.relation), self.right, self.left, self.message)


def is_written_out(node: ast.AST) -> bool:
    if isinstance(node, (ast.Name, ast.Attribute)):
        return any(word in ast.unparse(node).lower() for word in ("expect", "correct", "want"))
    return not any(isinstance(part, (ast.Name, ast.Call)) for part in ast.walk(node))


def is_reversed(sides: list[ast.expr]) -> bool:
    return len(sides) > 1 and is_written_out(sides[0]) and not is_written_out(sides[1])


def of_condition(place: watching.Place, message: str | None) -> Assertion:
    node, numbers = watching.conditions[place]
    left, right = (watching.operands.get(number, NOTHING) for number in numbers)
    if not watching.is_comparison(node):
        return Assertion("false" if watching.is_negation(node) else "true", left, NOTHING, message)
    relation = OPERATORS[type(node.ops[0])]
    return Assertion(relation, left, right, message, is_reversed([node.left, *node.comparators]))


def of_method(error: BaseException, path: str, statement: ast.stmt) -> Assertion:
    method, args, named, _ = watching.failed[0]
    name = method.__name__.removeprefix("assert")
    given = inspect.signature(method).bind(*args, **named).arguments
    message = None if given.get("msg") is None else str(given["msg"])
    if name == "True" and (path, statement.lineno) in watching.conditions:
        return of_condition((path, statement.lineno), message)
    if name not in METHODS:
        return Assertion(None, message=str(error))
    left, right, *_ = [*(value for key, value in given.items() if key != "msg"), None if "None" in name else NOTHING]
    written = getattr(getattr(statement, "value", None), "args", [])
    return Assertion(METHODS[name], left, right, message, is_reversed(written[:2]))


def assertion_in(error: BaseException, path: str | None, statement: ast.stmt | None, is_innermost: bool) -> Assertion:
    """`statement` is the last of the course's that ran. With `is_innermost`, it raised the error itself."""
    text = str(error)
    if found := NOT_RAISED.fullmatch(text):
        return Assertion("raises", NOTHING, found[1] or found[2], found[3])
    if statement and watching.failed and watching.failed[0][3] is error:
        return of_method(error, path, statement)
    if isinstance(statement, ast.Assert) and is_innermost:
        return of_condition((path, statement.lineno), text or None)
    return Assertion(None, message=text or None)
