"""What differs from one plain run to the next. A job's `shift` changes it all, to show whether a seed depends on it."""

from __future__ import annotations

import builtins
import os
from random import Random

from . import clock, patching

# Its methods are taken before the class is patched.
entropy = Random(2)
system_bits, reseed = entropy.getrandbits, super(Random, entropy).seed
real_pid = os.getpid
offset = 0


def shift(milliseconds: int) -> None:
    global offset
    offset = milliseconds % 9973
    clock.slept += milliseconds / 1000
    reseed(milliseconds)
    patching.replace(builtins, "id", lambda real, item: real(item) + 16 * offset, id)


def install() -> None:
    patching.replace(os, "urandom", lambda size: system_bits(size * 8).to_bytes(size, "little"))
    patching.replace(os, "getpid", lambda: real_pid() + offset)
