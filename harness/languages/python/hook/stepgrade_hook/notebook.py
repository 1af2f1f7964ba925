"""What IPython gives a notebook, and the Python that it accepts beyond a file's. See core/submission/notebook.ts."""

from __future__ import annotations

import ast
import builtins
import re
import sys
from collections.abc import Callable, Coroutine, Iterable
from importlib.machinery import ModuleSpec
from types import ModuleType

from . import places

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
WAITS = (ast.Await, ast.AsyncFor, ast.AsyncWith)

HEADING = b"# %% Code cell "
KEPT_NAMES = re.compile(r"_{1,3}|_\d+|Out")

values: dict[int, object] = {}
# All cells share one event loop.
loop = None


class Unseen:
    """Stands for the shell, and for all that only changes what Jupyter shows, such as HTML and clear_output."""

    def __call__(self, *_: object, **__: object) -> Unseen:
        return self

    def __getattr__(self, name: str) -> Unseen:
        if name.startswith("__"):
            raise AttributeError(name)
        return self


def display(*shown: object, **_: object) -> None:
    for value in shown:
        if not isinstance(value, Unseen):
            print(repr(value))


def get_ipython() -> Unseen | None:
    """Libraries must not think that there is a screen."""
    return Unseen() if sys._getframe(1).f_code.co_filename in places.files else None


def wait_for(work: Coroutine) -> None:
    global loop
    import asyncio

    loop = loop or asyncio.new_event_loop()
    loop.run_until_complete(work)


def keep(count: int, value: object) -> None:
    """A cell's last value. These are built-ins, so a variable of the notebook's own comes first."""
    if value is not None:
        values[count] = value
        latest = [*list(values.values())[:-4:-1], "", ""]
        vars(builtins).update(zip((f"_{count}", "_", "__", "___"), (value, *latest)))


class IPythonFinder:
    """Gives the student's files a stand-in for IPython, whether or not it is installed."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_wanted = name.partition(".")[0] == "IPython" and places.importer() in places.files
        return ModuleSpec(name, self, is_package=True) if is_wanted else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        module.__getattr__ = Unseen().__getattr__
        if module.__name__ == "IPython":
            # matplotlib asks this of an IPython that is loaded.
            module.get_ipython, module.version_info = get_ipython, (8, 24)
            module.display = sys.modules["IPython.display"] = ModuleType("IPython.display")
            self.exec_module(module.display)
        else:
            module.display = display
            module.__all__ = ["display", "clear_output", "HTML", "Image", "Latex", "Markdown", "Math"]


def install() -> None:
    if getattr(builtins, "display", None) is not display:
        vars(builtins).update(
            display=display, get_ipython=get_ipython, __wait_for__=wait_for, __keep__=keep, Out=values
        )
        sys.meta_path.insert(1, IPythonFinder())


def waits(node: ast.AST) -> bool:
    if isinstance(node, WAITS) or getattr(node, "is_async", False):
        return True
    return not isinstance(node, SCOPES) and any(map(waits, ast.iter_child_nodes(node)))


def as_coroutine(node: ast.stmt, binds: Iterable[str]) -> ast.stmt:
    names = ", ".join(["__cell__", *binds])
    block = ast.parse(f"if True:\n async def __cell__():\n  global {names}\n __wait_for__(__cell__())").body[0]
    for part in ast.walk(block):
        ast.copy_location(part, node)
    block.body[0].body.append(node)
    return block


def keep_values(tree: ast.Module, data: bytes) -> None:
    """Cells are counted as when all are run in order. Few notebooks look back, and the others stay as they are."""
    read = (node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load))
    if not any(map(KEPT_NAMES.fullmatch, read)):
        return
    lines = data.splitlines()
    starts = [number for number, line in enumerate(lines, 1) if line.startswith(HEADING)]
    last_statements = {sum(start < node.lineno for start in starts): node for node in tree.body}
    for count, node in last_statements.items():
        if isinstance(node, ast.Expr) and not lines[node.end_lineno - 1].rstrip().endswith(b";"):
            node.value = ast.Call(ast.Name("__keep__", ast.Load()), [ast.Constant(count), node.value], [])
            ast.fix_missing_locations(node)


def adapted(tree: ast.Module, data: bytes, names_bound_by: Callable[[ast.AST], Iterable[str]]) -> ast.Module:
    """Any cell may import from __future__, and may await outside a function."""
    install()
    keep_values(tree, data)
    futures = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    for node in futures:
        ast.increment_lineno(node, 1 - node.lineno)
    rest = [node for node in tree.body if node not in futures]
    tree.body = futures + [as_coroutine(node, names_bound_by(node)) if waits(node) else node for node in rest]
    return tree
