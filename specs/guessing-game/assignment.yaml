format: 1
title: The Guessing Game
programs:
  - language: python
    main: guessing_game.py
reference:
  module: reference.mjs
starter: starter
slipCost: 1
play:
  files: play
  args: [words.txt]
followThrough: true
