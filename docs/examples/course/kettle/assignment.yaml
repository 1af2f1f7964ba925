# A Python class, tried in stages. It shows `stages`, `raises`, keyword arguments, `str`, `$near` and `$set`.
format: 1
title: Kettle
programs:
  - { language: python, main: kettle.py }
reference: { solution: solution }
