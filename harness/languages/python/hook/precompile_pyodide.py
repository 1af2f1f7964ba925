"""Runs in Pyodide, as a program. Writes the standard library and the hook again, with compiled modules."""

from __future__ import annotations

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

from stepgrade_hook import source

# All of the library would make the page too large. These are what the start and beginners' programs load.
COMMON = source.QUIET | {"getpass", "pathlib"}
UNCHECKED_HASH = (1).to_bytes(4, "little")


def compiled(code: bytes, path: str) -> bytes:
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(code)
    return header + marshal.dumps(compile(code, path, "exec", dont_inherit=True))


for name in COMMON:
    __import__(name)
loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
library = next(path for path in sys.path if path.endswith(".zip"))

# The page compresses the whole, and a stored file is quicker to import.
with zipfile.ZipFile(library) as old, zipfile.ZipFile("python_stdlib.zip", "w") as new:
    for name in old.namelist():
        data, path = old.read(name), f"{library}/{name}"
        if path in loaded:
            name, data = f"{name}c", compiled(data, path)
        new.writestr(zipfile.ZipInfo(name), data)

for file in Path(source.__file__).parent.glob("*.py"):
    cache = Path(importlib.util.cache_from_source(str(file)).lstrip("/"))
    cache.parent.mkdir(parents=True, exist_ok=True)
    cache.write_bytes(compiled(file.read_bytes(), str(file)))
