# Author: (your name)
# The Guessing Game. handout.md says what each function must do.
import random
import sys

MAX_MISSES = 5
BORDER_LENGTH = 30
SINGLE_CHAR_LENGTH = 1


def display_game_state(chars, misses):
    """Print the board. This function is finished."""
    print()
    print("=" * BORDER_LENGTH)
    print()
    print(f"Word:\t{space_chars(chars)}")
    print()
    print("Misses:\t" + "".join(misses))
    print()


def blank_chars(word):
    """Step A: return a list with an underscore for each letter of word."""


def space_chars(chars):
    """Step B: return the characters as one string, with spaces between them."""


def get_guess():
    """Step C: ask until a single letter is typed, and return it in lower case."""


def check_guess(word, guess):
    """Step D: return the list of indexes at which word has the guess."""


def update_chars(chars, guess, positions):
    """Step E: write the guess into chars at each position."""


def add_to_misses(misses, guess):
    """Step E: put the guess at the end of misses."""


def update_state(chars, misses, guess, positions):
    """Step E: call update_chars for a hit, or add_to_misses for a miss."""


def is_round_complete(chars, misses):
    """Step F: return whether the round is over, and print how it ended."""


def read_words(filepath):
    """Step G: return the words in the file as a list."""


def get_word(words):
    """Step G: return one of the words, by chance."""


def is_game_complete():
    """Step H: ask whether to play again, and return True for no."""


def run_guessing_game(words_filepath):
    """Steps I, J and K: play the game with the words in the file."""


def main():
    """Play with the word file named on the command line. This function is finished."""
    filepath = sys.argv[-1]
    run_guessing_game(filepath)


if __name__ == "__main__":
    main()
