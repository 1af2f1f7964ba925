"""Tells the harness which Python this is. Any version must be able to run it."""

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
print(json.dumps(facts))
