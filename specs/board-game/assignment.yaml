format: 1
title: The Board Game
programs:
  - language: python
    main: game_view.py
    files: [game_run.py, game_setting.py]
reference:
  module: reference.mjs
starter: starter
slipCost: 1
play:
  files: play
defaults:
  ignore: [case, trailing-space, colour, clear-screen]
  files:
    game_history.txt: ""
    trigger_setting.txt: |
      3,hp -10
      7,hp 5
      10,position 8
      18,hp -40
      22,position -9
      26,hp -35
