format: 1
title: Fruit Hangman
programs:
  - language: python
    main: hangman.py
  - language: java
    main: Hangman.java
reference:
  module: reference.mjs
starter: starter
slipCost: 1
defaults:
  ignore: [trailing-space]
