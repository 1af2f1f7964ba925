format: 1
step: misses
title: Wrong letters
points: 30
cases:
  - name: the first miss
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [MANGO]}]
    ending: waits
    transcript: |-
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      _____

      Please guess a letter: <<z>>
        _______
        |   |
        |
        |
        |
        |
        |
      __|__

      Incorrect guess! You have 6 guess(es) remaining!
      _____

      Please guess a letter:

  - name: a win after five misses
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [MELON]}]
    transcript: |
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      _____

      Please guess a letter: <<e>>
      _E___

      Please guess a letter: <<a>>
        _______
        |   |
        |
        |
        |
        |
        |
      __|__

      Incorrect guess! You have 6 guess(es) remaining!
      _E___

      Please guess a letter: <<t>>
        _______
        |   |
        |   o
        |
        |
        |
        |
      __|__

      Incorrect guess! You have 5 guess(es) remaining!
      _E___

      Please guess a letter: <<c>>
        _______
        |   |
        |   o
        |   |
        |
        |
        |
      __|__

      Incorrect guess! You have 4 guess(es) remaining!
      _E___

      Please guess a letter: <<o>>
      _E_O_

      Please guess a letter: <<y>>
        _______
        |   |
        |   o
        |  \|
        |
        |
        |
      __|__

      Incorrect guess! You have 3 guess(es) remaining!
      _E_O_

      Please guess a letter: <<l>>
      _ELO_

      Please guess a letter: <<p>>
        _______
        |   |
        |   o
        |  \|/
        |
        |
        |
      __|__

      Incorrect guess! You have 2 guess(es) remaining!
      _ELO_

      Please guess a letter: <<n>>
      _ELON

      Please guess a letter: <<m>>
      MELON

      You found the word! You won!

  - name: the seventh miss loses
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [ORANGE]}]
    transcript: |
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      ______

      Please guess a letter: <<b>>
        _______
        |   |
        |
        |
        |
        |
        |
      __|__

      Incorrect guess! You have 6 guess(es) remaining!
      ______

      Please guess a letter: <<c>>
        _______
        |   |
        |   o
        |
        |
        |
        |
      __|__

      Incorrect guess! You have 5 guess(es) remaining!
      ______

      Please guess a letter: <<d>>
        _______
        |   |
        |   o
        |   |
        |
        |
        |
      __|__

      Incorrect guess! You have 4 guess(es) remaining!
      ______

      Please guess a letter: <<o>>
      O_____

      Please guess a letter: <<F>>
        _______
        |   |
        |   o
        |  \|
        |
        |
        |
      __|__

      Incorrect guess! You have 3 guess(es) remaining!
      O_____

      Please guess a letter: <<h>>
        _______
        |   |
        |   o
        |  \|/
        |
        |
        |
      __|__

      Incorrect guess! You have 2 guess(es) remaining!
      O_____

      Please guess a letter: <<i>>
        _______
        |   |
        |   o
        |  \|/
        |  /
        |
        |
      __|__

      Incorrect guess! You have 1 guess(es) remaining!
      O_____

      Please guess a letter: <<a>>
      O_A___

      Please guess a letter: <<z>>
        _______
        |   |
        |   o
        |  \|/
        |   /\
        |
        |
      __|__

      Incorrect guess! You have 0 guess(es) remaining!
      You lost!

  - name: a repeated miss counts again
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [PEACH]}]
    ending: waits
    transcript: |-
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      _____

      Please guess a letter: <<x>>
        _______
        |   |
        |
        |
        |
        |
        |
      __|__

      Incorrect guess! You have 6 guess(es) remaining!
      _____

      Please guess a letter: <<x>>
        _______
        |   |
        |   o
        |
        |
        |
        |
      __|__

      Incorrect guess! You have 5 guess(es) remaining!
      _____

      Please guess a letter: <<p>>
      P____

      Please guess a letter: <<X>>
        _______
        |   |
        |   o
        |   |
        |
        |
        |
      __|__

      Incorrect guess! You have 4 guess(es) remaining!
      P____

      Please guess a letter:

  - name: a win after six misses
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [PEAR]}]
    transcript: |
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      ____

      Please guess a letter: <<b>>
        _______
        |   |
        |
        |
        |
        |
        |
      __|__

      Incorrect guess! You have 6 guess(es) remaining!
      ____

      Please guess a letter: <<c>>
        _______
        |   |
        |   o
        |
        |
        |
        |
      __|__

      Incorrect guess! You have 5 guess(es) remaining!
      ____

      Please guess a letter: <<d>>
        _______
        |   |
        |   o
        |   |
        |
        |
        |
      __|__

      Incorrect guess! You have 4 guess(es) remaining!
      ____

      Please guess a letter: <<f>>
        _______
        |   |
        |   o
        |  \|
        |
        |
        |
      __|__

      Incorrect guess! You have 3 guess(es) remaining!
      ____

      Please guess a letter: <<g>>
        _______
        |   |
        |   o
        |  \|/
        |
        |
        |
      __|__

      Incorrect guess! You have 2 guess(es) remaining!
      ____

      Please guess a letter: <<h>>
        _______
        |   |
        |   o
        |  \|/
        |  /
        |
        |
      __|__

      Incorrect guess! You have 1 guess(es) remaining!
      ____

      Please guess a letter: <<p>>
      P___

      Please guess a letter: <<e>>
      PE__

      Please guess a letter: <<a>>
      PEA_

      Please guess a letter: <<r>>
      PEAR

      You found the word! You won!
