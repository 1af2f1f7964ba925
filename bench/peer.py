"""What an instructor might write instead: a Python process for each run, through pipes or through pexpect.

It compares the output only, so it does less than stepgrade, and it has no sandbox.
Usage: peer.py cold|pexpect|pexpect-fast CASES PROGRAM...
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from multiprocessing import Pool
from pathlib import Path

MODE, CASES, *PROGRAMS = sys.argv[1:]
RUNS = json.loads(Path(CASES).read_text(encoding="utf-8"))
RUN_ONE = str(Path(__file__).with_name("run_one.py"))


def through_pipes(argv: list[str], lines: list[str], folder: str) -> str:
    typed = "".join(f"{line}\n" for line in lines)
    return subprocess.run(argv, input=typed, cwd=folder, capture_output=True, text=True, timeout=30).stdout


def through_pexpect(argv: list[str], lines: list[str], folder: str) -> str:
    import pexpect

    child = pexpect.spawn(argv[0], argv[1:], cwd=folder, encoding="utf-8", echo=False)
    if MODE == "pexpect-fast":
        child.delaybeforesend = child.delayafterread = None
        child.delayafterclose = child.delayafterterminate = 0
        child.ptyproc.delayafterclose = child.ptyproc.delayafterterminate = 0
    printed = ""
    for line in [*lines, None]:
        ended = child.expect([r"Guess:\s|\(Y/N\)\? ?", pexpect.EOF])
        printed += child.before + ("" if ended else child.after)
        if ended or line is None:
            break
        child.sendline(line)
    if child.isalive():
        child.kill(9)
        child.wait()
    child.close()
    return printed.replace("\r\n", "\n")


def count_wrong(program: str) -> int:
    play, wrong = through_pipes if MODE == "cold" else through_pexpect, 0
    with tempfile.TemporaryDirectory() as folder:
        for run in RUNS:
            for name, text in run["files"].items():
                if text is not None:
                    Path(folder, name).write_text(text, encoding="utf-8")
            argv = [sys.executable, "-B", RUN_ONE, program, repr(run["job"]), *run["args"]]
            wrong += not re.match(run["expected"], play(argv, run["lines"], folder))
    return wrong


if __name__ == "__main__":
    with Pool(min(len(PROGRAMS), len(os.sched_getaffinity(0)))) as pool:
        started = time.perf_counter()
        total = sum(pool.map(count_wrong, PROGRAMS, chunksize=1))
        print(json.dumps({"ms": 1000 * (time.perf_counter() - started), "wrong": total}))
