"""Does what a beginner's function does. See stepgrade_hook/rehearsal.py."""

import random


def play(word: str, items: list) -> list:
    items.append(input("").strip().lower())
    print(" ".join(items), random.randrange(len(word)))
    return items
