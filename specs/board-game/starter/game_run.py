# The die, the triggers and the saved game.
import random


def roll_dice():
    """Return a random whole number from 1 to 6."""


def load_setting(path):
    """Return the triggers in the file, such as {3: "hp -10"}."""


def load_history():
    """Return the saved (name, hp, position), or something empty."""


def clean_history():
    """Empty the saved game."""
