# A Python program that asks for a hidden key and writes a file.
# It shows a file named by its path, `equals`, `exists` and Ctrl-C.
format: 1
title: Scramble
programs:
  - { language: python, main: scramble.py }
reference: { solution: solution }
slipCost: 1
