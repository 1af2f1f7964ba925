"""Tells the harness which Python this is, and compiles the hook for it. Any version must be able to run it."""

import compileall
import json
import os
import sys

prefixes = {sys.prefix, getattr(sys, "base_prefix", sys.prefix)}
parts = ("bin", "lib", "lib64", "pyvenv.cfg")
facts = {
    "path": sys.executable if len(prefixes) > 1 else os.path.realpath(sys.executable),
    "version": list(sys.version_info[:2]),
    "forks": hasattr(os, "fork"),
    "folders": sorted(os.path.join(prefix, part) for prefix in prefixes for part in parts),
}
# In the sandbox the hook is read-only, and would be compiled at every start. Here it may be too, which only costs time.
compileall.compile_dir(os.path.join(os.path.dirname(os.path.abspath(__file__)), "stepgrade_hook"), quiet=2)
print(json.dumps(facts))
