# A Python exercise on dates that asks a web service. It shows `now`, and a `provided` module that fakes the reply.
format: 1
title: Next ferry
programs:
  - { language: python, main: ferry.py }
provided: provided
reference: { solution: solution }
