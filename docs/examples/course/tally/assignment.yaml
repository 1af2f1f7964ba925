# A filter in Python that reads to the end of its input. It shows `stdin`, `stderr` and `exit: nonzero`.
format: 1
title: Tally
programs:
  - { language: python, main: tally.py }
reference: { solution: solution }
