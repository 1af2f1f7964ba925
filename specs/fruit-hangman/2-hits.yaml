format: 1
step: hits
title: Right letters
points: 20
cases:
  - name: a win with no miss
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [PEAR]}]
    transcript: |
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      ____

      Please guess a letter: <<e>>
      _E__

      Please guess a letter: <<r>>
      _E_R

      Please guess a letter: <<p>>
      PE_R

      Please guess a letter: <<a>>
      PEAR

      You found the word! You won!

  - name: capitals and small letters
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [GRAPES]}]
    transcript: |
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      ______

      Please guess a letter: <<s>>
      _____S

      Please guess a letter: <<G>>
      G____S

      Please guess a letter: <<a>>
      G_A__S

      Please guess a letter: <<R>>
      GRA__S

      Please guess a letter: <<E>>
      GRA_ES

      Please guess a letter: <<p>>
      GRAPES

      You found the word! You won!

  - name: the last word
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [PEACH]}]
    transcript: |
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      _____

      Please guess a letter: <<h>>
      ____H

      Please guess a letter: <<c>>
      ___CH

      Please guess a letter: <<a>>
      __ACH

      Please guess a letter: <<e>>
      _EACH

      Please guess a letter: <<p>>
      PEACH

      You found the word! You won!
