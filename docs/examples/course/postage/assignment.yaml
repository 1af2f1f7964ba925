# Two Python programs in one assignment: a function, and the student's own pytest tests of it.
# It shows `programs` with names, a step's `program`, and `tests`. It needs a Python that has pytest.
format: 1
title: Postage
programs:
  - { name: postage, language: python, main: postage.py }
  - { name: tests, language: python, main: test_postage.py }
reference: { solution: solution }
