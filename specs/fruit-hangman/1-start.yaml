format: 1
step: start
title: Greet and draw a word
points: 20
cases:
  - name: the greeting and the blanks
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [MELON]}]
    ending: waits
    transcript: |-
      Welcome to a game of Hangman!
      You have 7 guesses before you lose!

      Your word:
      _____

      Please guess a letter:

  - name: GRAPES can be drawn
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [GRAPES]}]
    ending: any
    turns:
      - type: G
      - type: R
      - type: A
      - type: P
      - type: E
      - type: S
      - shows: [GRAPES]

  - name: ORANGE can be drawn
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [ORANGE]}]
    ending: any
    turns:
      - type: O
      - type: R
      - type: A
      - type: N
      - type: G
      - type: E
      - shows: [ORANGE]

  - name: PEAR can be drawn
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [PEAR]}]
    ending: any
    turns:
      - type: P
      - type: E
      - type: A
      - type: R
      - shows: [PEAR]

  - name: MELON can be drawn
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [MELON]}]
    ending: any
    turns:
      - type: M
      - type: E
      - type: L
      - type: O
      - type: N
      - shows: [MELON]

  - name: MANGO can be drawn
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [MANGO]}]
    ending: any
    turns:
      - type: M
      - type: A
      - type: N
      - type: G
      - type: O
      - shows: [MANGO]

  - name: PEACH can be drawn
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH], pick: [PEACH]}]
    ending: any
    turns:
      - type: P
      - type: E
      - type: A
      - type: C
      - type: H
      - shows: [PEACH]
