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


random.Random._randbelow = below
sys.argv = [program, *sys.argv[3:]]
names = {"__name__": "program" if "call" in job else "__main__"}
with open(program, "rb") as source:
    exec(compile(source.read(), program, "exec"), names)
exec(job.get("call", ""), names.update(job["variables"]) or names)
