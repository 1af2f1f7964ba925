"""Prints, as JSON, which of the files named on the command line are likeliest to be the program's entry point."""

from __future__ import annotations

import ast
import json
import os
import sys

SETS_UP = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        try:
            return ast.parse(file.read())
        except (SyntaxError, ValueError):
            return ast.Module([], [])


def imports_of(tree: ast.Module) -> set[str]:
    nodes = [node for node in ast.walk(tree) if isinstance(node, (ast.Import, ast.ImportFrom))]
    dotted = [f"{getattr(node, 'module', '')}.{alias.name}" for node in nodes for alias in node.names]
    return {part for name in dotted for part in name.split(".")}


def acts(tree: ast.Module) -> bool:
    others = [statement for statement in tree.body if not isinstance(statement, SETS_UP)]
    return any(isinstance(node, ast.Call) for statement in others for node in ast.walk(statement))


def is_test(name: str, tree: ast.Module) -> bool:
    return name.startswith("test_") or name.endswith("_test") or bool(imports_of(tree) & {"pytest", "unittest"})


def likeliest(paths: list[str]) -> list[str]:
    trees = {path: parse(path) for path in paths}
    names = {path: os.path.splitext(os.path.basename(path))[0] for path in paths}
    tests = {path for path in paths if is_test(names[path], trees[path])}
    imported = {name for path in paths if path not in tests for name in imports_of(trees[path]) - {names[path]}}
    ranks = {path: (path in tests, not acts(trees[path]), names[path] in imported) for path in paths}
    return [path for path in paths if ranks[path] == min(ranks.values())]


print(json.dumps(likeliest(sys.argv[1:])))
