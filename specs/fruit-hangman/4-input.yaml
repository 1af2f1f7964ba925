format: 1
step: input
title: Input that is not a letter
points: 15
cases:
  - name: a digit and symbols
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [PEAR]}]
    ending: waits
    transcript: |-
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      ____

      Please guess a letter: <<7>>
      Please guess a letter: <<@>>
      Please guess a letter: <<[>>
      Please guess a letter: <<`>>
      Please guess a letter: <<{>>
      Please guess a letter: <<p>>
      P___

      Please guess a letter:

  - name: an empty line
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [MELON]}]
    ending: waits
    transcript: |-
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      _____

      Please guess a letter: <<>>
      Please guess a letter: <<m>>
      M____

      Please guess a letter:

  - name: several letters
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [MANGO]}]
    ending: waits
    transcript: |-
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      _____

      Please guess a letter: <<ab>>
      Please guess a letter: <<mango>>
      Please guess a letter: <<MA>>
      Please guess a letter: <<m>>
      M____

      Please guess a letter:

  - name: bad input costs no guess
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [PEACH]}]
    transcript: |
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      _____

      Please guess a letter: <<1>>
      Please guess a letter: <<22>>
      Please guess a letter: <<?>>
      Please guess a letter: <<>>
      Please guess a letter: <<pp>>
      Please guess a letter: <<3>>
      Please guess a letter: <<4>>
      Please guess a letter: <<5>>
      Please guess a letter: <<p>>
      P____

      Please guess a letter: <<e>>
      PE___

      Please guess a letter: <<a>>
      PEA__

      Please guess a letter: <<c>>
      PEAC_

      Please guess a letter: <<h>>
      PEACH

      You found the word! You won!
