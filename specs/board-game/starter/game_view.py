# Author: (your name)
# The dialogue of the board game. handout.md says what it must do.
import game_run
from game_setting import Player


def main():
    """Run one game."""


if __name__ == "__main__":
    main()
