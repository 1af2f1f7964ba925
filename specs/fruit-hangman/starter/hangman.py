# Author: (your name)
# Fruit Hangman. handout.md says what to print.
import random

WORDS = ["GRAPES", "ORANGE", "PEAR", "MELON", "MANGO", "PEACH"]
