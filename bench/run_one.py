"""Runs one case for peer.py, with as little around the program as can be."""

import random
import sys

program, job = sys.argv[1], eval(sys.argv[2])
draws, unscripted = job["draws"], random.Random._randbelow


def below(generator: random.Random, size: int) -> int:
    if not draws or size < 1:
        return unscripted(generator, size)
    draw = draws.pop(0)
    return (2 * draw["index"] + 1) * size // (2 * draw["count"])


def read_line() -> str:
    """A program that reads on after the last line would otherwise loop for ever."""
    sys.stdout.flush()
    return sys.stdin.buffer.readline().decode() or sys.exit()


sys.stdin.readline = read_line
random.Random._randbelow = below
sys.argv = [program, *sys.argv[3:]]
names = {"__name__": "program" if "call" in job else "__main__"}
with open(program, "rb") as source:
    exec(compile(source.read(), program, "exec"), names)
exec(job.get("call", ""), names.update(job["variables"]) or names)
