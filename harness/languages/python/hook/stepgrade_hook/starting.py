"""While a file is loaded for a call, sees whether a top-level statement starts the program."""

from __future__ import annotations

from collections.abc import Iterator

from . import places, wire
from .source import Statement

# The top-level statements that are running: one for each file that is being loaded, the innermost last.
running: list[Watch] = []
# The files of which a statement has been left out. Their later statements may miss what it would have made.
begun: set[str] = set()


class Arguments(list):
    """sys.argv, which knows whether the program has looked at it."""

    seen = False

    def __getitem__(self, index: object) -> object:
        Arguments.seen = True
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[str]:
        Arguments.seen = True
        return super().__iter__()


class Watch:
    def __init__(self, file: str, statement: Statement) -> None:
        self.statement = statement
        self.file = file
        self.printed = False

    @property
    def name(self) -> str:
        return f"{self.file}:{self.statement.line}:{self.statement.column}"

    def has_started(self, functions: list[str]) -> bool:
        """Whether it was doing the program's work, and not setting up, when it went wrong inside these functions."""
        if self.statement.declares:
            return False
        is_call = bool(functions) and not self.statement.assigns
        signs = (is_call, not self.statement.precedes_definition, self.printed or Arguments.seen)
        return self.file in begun or sum(signs) >= 2

    def is_stopped_by(self, error: BaseException) -> bool:
        """Whether the error only shows that the program was started without what a whole run gives it."""
        if self.statement.declares or isinstance(error.__context__, ImportError):
            return False
        if isinstance(error, SystemExit) or (Arguments.seen and isinstance(error, (IndexError, ValueError))):
            return True
        if isinstance(error, FileNotFoundError):
            return Arguments.seen or not (self.statement.assigns and self.statement.precedes_definition)
        if isinstance(error, (ImportError, SyntaxError)) and self.file not in begun:
            return False
        functions = [frame["function"] for frame in places.frames_of(error) if "function" in frame]
        return self.file in begun or (bool(functions) and self.has_started(functions))


def cut_off() -> None:
    """If a file is being loaded, its running statement has started the program. The job begins again without it."""
    if running:
        wire.send("starts", statement=running[-1].name)
        wire.leave(0)


def run(file: str, statement: Statement, names: dict[str, object], skip: list[str]) -> None:
    watch = Watch(file, statement)
    if skip and watch.name in skip:
        begun.add(file)
        wire.note("unguarded", {"file": file, "line": statement.line})
        return
    running.append(watch)
    try:
        exec(statement.code, names)
    except BaseException as error:
        if not watch.is_stopped_by(error):
            raise
        # What follows the start of a script often needs its input. To begin again for each line would be slow.
        if file not in begun:
            cut_off()
    finally:
        running.pop()
