format: 1
title: The Guessing Game
programs:
  - language: python
    main: guessing_game.py
reference:
  module: reference.mjs
starter: starter
play:
  files: play
  args: [words.txt]
followThrough: true
