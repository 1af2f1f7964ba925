"""Runs the program's modules, with the job's variables, counters and stand-ins put in as they appear."""

from __future__ import annotations

import builtins
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

from . import hashes, inert, patching, places, source, starting, windows, wire
from .literals import from_wire
from .stand_ins import counted, stand_in

ABSENT = object()

# The course's files and folders. The student is never pointed at a line in them.
provided: tuple[str, ...] = ()
# The modules and packages that students must hand in, where tests are run.
own_modules: set[str] = set()
# Those that Python loads before any program.
startup_modules: set[str] = set()


def is_provided(file: str) -> bool:
    return f"{file}/".startswith(provided)


class FileLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, loader: Loader) -> None:
        super().__init__(name, path)
        self.loader = loader

    def exec_module(self, module: ModuleType) -> None:
        self.loader.execute(module, self.path)


class Loader:
    def __init__(self, main: str) -> None:
        self.folder = os.getcwd() + os.sep
        self.main = self.folder + main.replace("/", os.sep)
        self.beside, _, file = self.main.rpartition(os.sep)
        self.main_name = file.rpartition(".")[0] or file
        self.main_variables: dict[str, object] = {}
        self.replacements: dict[str, object] = {}
        self.syntax_error: SyntaxError | None = None
        # The main file as it is imported, after its first `head_length` statements.
        self.head: ModuleType | None = None
        self.head_length = 0
        self.head_reads: set[str] = set()

    def load_head(self) -> None:
        """Runs the main file's first imports, constants and definitions once, for the jobs that get a copy of us."""
        module = self.new_main(self.main_name)
        try:
            self.head_length = inert.run_head(source.read(self.main), vars(module))
        except Exception:
            return  # The job meets the same error, and reports it.
        if not self.covered_modules():
            self.head = module
            self.head_reads = inert.names_read(source.compiled[self.main].statements[: self.head_length])

    def take(self, job: dict) -> None:
        self.job = job
        self.replaced = {*job["variables"], *job["count"], *job["standIns"]}
        # While functions are being loaded, the program must not start.
        self.loading = "call" in job
        sys.path.insert(0, self.beside)
        patching.finder.adopt = self.adopt
        if not self.head:
            for name in self.covered_modules():
                del sys.modules[name]

    def covered_modules(self) -> list[str]:
        """A file called random.py is what `import random` gives, though we have loaded Python's own."""
        names = {file.removesuffix(".py") for file in os.listdir(self.beside)} - startup_modules
        own = {name for name in names if name in sys.modules and self.has_module(name)}
        return [name for name in sys.modules if name.partition(".")[0] in own] if own else []

    def has_module(self, name: str) -> bool:
        path = f"{self.beside}/{name.replace('.', '/')}"
        return os.access(f"{path}.py", os.F_OK) or os.access(f"{path}/__init__.py", os.F_OK)

    def main_may_bind(self, name: str) -> bool:
        try:
            return any(statement.binds & {name, "*"} for statement in source.read(self.main).statements)
        except (SyntaxError, OSError):
            return False

    def module_holding(self, dotted: str) -> str:
        """The longest start of a dotted name that is one of the program's modules, or else nothing."""
        module = dotted.rpartition(".")[0]
        return module if not module or self.has_module(module) else self.module_holding(module)

    def adopt(self, name: str, spec: ModuleSpec | None) -> ModuleSpec | None:
        if not spec:
            return windows.msvcrt_spec() if name == "msvcrt" and places.importer() in places.files else None
        path = os.path.abspath(spec.origin) if spec.has_location else ""
        if not (path.startswith(self.folder) and path.endswith(".py")):
            return None
        spec.loader = FileLoader(name, path, self)
        return spec

    def syntax_fault(self) -> dict:
        error = self.syntax_error
        file = os.path.relpath(error.filename, self.folder).replace(os.sep, "/")
        return {"kind": "syntax", "message": error.msg, "at": {"file": file, "line": max(error.lineno or 1, 1)}}

    def new_main(self, name: str) -> ModuleType:
        module = ModuleType(name)
        module.__file__, module.__builtins__ = self.main, builtins
        module.__loader__ = FileLoader(name, self.main, self)
        return module

    def run_main(self) -> None:
        module = sys.modules["__main__"] = self.new_main("__main__")
        self.execute(module, self.main)

    def import_main(self) -> ModuleType:
        name = self.main_name
        if name in source.module_names and name in sys.modules:
            return sys.modules[name]
        head_holds = self.head and self.replaced.isdisjoint(self.head_reads)
        module = sys.modules[name] = self.head if head_holds else self.new_main(name)
        try:
            self.execute(module, self.main)
        except (ImportError, AttributeError) as error:
            if len({frame["file"] for frame in places.frames_of(error)}) < 2:
                raise
            # In a plain run, a file that imports the main one gets a second copy of it. A circle may need that.
            self.forget_modules()
            module = self.new_main(name)
            self.execute(module, self.main)
        return module

    def forget_modules(self) -> None:
        self.main_variables, self.replacements = {}, {}
        for name in source.module_names:
            sys.modules.pop(name, None)

    def execute(self, module: ModuleType, path: str) -> None:
        names, file = vars(module), path[len(self.folder) :].replace(os.sep, "/")
        is_own = not is_provided(file)
        if is_own:
            places.files[path] = file
        source.module_names.append(module.__name__)
        if path == self.main and not self.main_variables:
            self.main_variables = names
        try:
            code = source.compiled[path] if module is self.head else source.read(path)
        except SyntaxError as error:
            self.syntax_error = error
            raise
        hashes.count_classes()
        if not (is_own and code.is_quiet):
            wire.go_direct()
        prefix = "" if path == self.main else f"{module.__name__}."
        replaced = [name[len(prefix) :] for name in self.replaced if name.rpartition(".")[0] == prefix[:-1]]
        is_watched = self.loading and (is_own or path == self.main)
        if not (replaced or is_watched):
            exec(code.code, names)
            return
        done = self.head_length if module is self.head else 0
        for name in replaced:
            if prefix + name in self.job["standIns"] or (done and name in names):
                self.replace(prefix + name, names, name)
        left_out = {at["line"] for at in self.job.get("leftOut", ()) if at["file"] == file}
        for statement in code.statements[done:]:
            if statement.line in left_out:
                continue
            if is_watched:
                starting.run(file, statement, names, self.job["skip"])
            else:
                exec(statement.code, names)
            for name in replaced:
                if name in statement.binds or ("*" in statement.binds and name in names):
                    self.replace(prefix + name, names, name)

    def replace(self, dotted: str, names: dict[str, object], name: str) -> None:
        if dotted in self.job["variables"]:
            names[name] = from_wire(self.job["variables"][dotted])
            return
        function = names.get(name)
        # A statement that may bind the name has not always done so.
        if function is self.replacements.get(dotted, ABSENT) or (name in names and not callable(function)):
            return
        if dotted in self.job["standIns"]:
            function = stand_in(dotted, function, self.main_variables)
        if function and dotted in self.job["count"]:
            function = counted(dotted, function)
        if function:
            names[name] = self.replacements[dotted] = function
