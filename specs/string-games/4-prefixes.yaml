format: 1
step: prefixes
title: Prefixes
points: 18
cases:
  - name: the count includes words that extend others
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [stone]}]
    ending: any
    turns:
      - type: SCRABBLE
      - type: 2
      - shows:
          - {pattern: '(?<![a-z])st(?![a-z])', means: the prefix st}
          - {pattern: '(?<!\d)4(?!\d)', means: the count of 4}

  - name: the first word of the list
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [apple]}]
    ending: any
    turns:
      - type: SCRABBLE
      - type: 2
      - shows:
          - {pattern: '(?<![a-z])ap(?![a-z])', means: the prefix ap}
          - {pattern: '(?<!\d)1(?!\d)', means: the count of 1}

  - name: the last word of the list
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [zebra]}]
    ending: any
    turns:
      - type: SCRABBLE
      - type: 2
      - shows:
          - {pattern: '(?<![a-z])ze(?![a-z])', means: the prefix ze}
          - {pattern: '(?<!\d)1(?!\d)', means: the count of 1}

  - name: each right word is shown back
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [star]}]
    ending: any
    turns:
      - type: SCRABBLE
      - type: 2
      - type: study
      - shows: [study]
        type: start
      - shows: [start]
        type: star
      - shows: [star]
        type: stone
      - shows: [stone]

  - name: a repeat does not count
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [star]}]
    ending: any
    turns:
      - type: SCRABBLE
      - type: 2
      - type: star
      - type: star
      - type: star
      - type: star
      - type: stone
      - shows: [stone]
        type: apple
      - type: 1
      - shows: [{pattern: '(?<![a-z])(sta|stu)(?![a-z])', means: a hint of three letters}]

  - name: a hint is for a word not yet found
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [study]}]
    ending: any
    turns:
      - type: SCRABBLE
      - type: 2
      - type: star
      - type: start
      - type: study
      - type: lemon
      - type: 1
      - shows: [{pattern: '(?<![a-z])sto(?![a-z])', means: the hint sto}]
        never: [stone]
        type: stone
      - shows: [stone]

  - name: a word that shares only the first letter has another prefix
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [study]}]
    ending: any
    turns:
      - type: SCRABBLE
      - type: 2
      - type: stone
      - type: study
      - type: star
      - type: silver
      - type: 1
      - shows: [{pattern: '(?<![a-z])sta(?![a-z])', means: the hint sta}]

  - name: the count includes words with z
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [frozen]}]
    ending: any
    turns:
      - type: SCRABBLE
      - type: 2
      - shows:
          - {pattern: '(?<![a-z])fr(?![a-z])', means: the prefix fr}
          - {pattern: '(?<!\d)2(?!\d)', means: the count of 2}
        type: freeze
      - shows: [freeze]
        type: frozen
      - shows: [frozen]

  - name: a hint can be declined
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [study]}]
    ending: any
    turns:
      - type: SCRABBLE
      - type: 2
      - type: star
      - type: start
      - type: stone
      - type: lemon
      - type: 0
      - never: [{pattern: '(?<![a-z])stu(?![a-z])', means: a hint}]
        type: study
      - shows: [study]
