format: 1
step: wordle
title: Wordle
points: 30
cases:
  - name: right, elsewhere and absent
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [crane]}]
    ending: any
    turns:
      - type: WORDLE
      - type: trace
      - shows: [{pattern: '(?<!\d)02212(?!\d)', means: the digits 02212}]
        never: [congrats]
        type: night
      - shows: [{pattern: '(?<!\d)10000(?!\d)', means: the digits 10000}]
        never: [congrats]
        type: react
      - shows: [{pattern: '(?<!\d)11210(?!\d)', means: the digits 11210}]
        never: [congrats]
        type: crane
      - shows: [congrats]

  - name: a letter twice in the guess and once in the word
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [close]}]
    ending: any
    turns:
      - type: WORDLE
      - type: three
      - shows: [{pattern: '(?<!\d)00002(?!\d)', means: the digits 00002}]
        never: [congrats]

  - name: repeated letters on both sides
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [level]}]
    ending: any
    turns:
      - type: WORDLE
      - type: eerie
      - shows: [{pattern: '(?<!\d)12000(?!\d)', means: the digits 12000}]
        never: [congrats]
        type: llama
      - shows: [{pattern: '(?<!\d)21000(?!\d)', means: the digits 21000}]
        never: [congrats]
        type: allow
      - shows: [{pattern: '(?<!\d)01100(?!\d)', means: the digits 01100}]
        never: [congrats]

  - name: the first word of the list
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [about]}]
    ending: any
    turns:
      - type: WORDLE
      - type: zebra
      - shows: [{pattern: '(?<!\d)00101(?!\d)', means: the digits 00101}]
        never: [congrats]
        type: about
      - shows: [congrats]

  - name: the last word of the list
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [zebra]}]
    ending: any
    turns:
      - type: WORDLE
      - type: about
      - shows: [{pattern: '(?<!\d)11000(?!\d)', means: the digits 11000}]
        never: [congrats]
        type: zebra
      - shows: [congrats]

  - name: a win on the sixth try
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [melon]}]
    ending: any
    turns:
      - type: WORDLE
      - type: night
      - shows: [{pattern: '(?<!\d)10000(?!\d)', means: the digits 10000}]
        never: [congrats]
        type: world
      - shows: [{pattern: '(?<!\d)01010(?!\d)', means: the digits 01010}]
        never: [congrats]
        type: house
      - shows: [{pattern: '(?<!\d)01001(?!\d)', means: the digits 01001}]
        never: [congrats]
        type: pound
      - shows: [{pattern: '(?<!\d)01010(?!\d)', means: the digits 01010}]
        never: [congrats]
        type: quick
      - shows: [{pattern: '(?<!\d)00000(?!\d)', means: the digits 00000}]
        never: [congrats]
        type: melon
      - shows: [congrats]

  - name: six tries, then the word
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [melon]}]
    ending: any
    turns:
      - type: WORDLE
      - type: night
      - shows: [{pattern: '(?<!\d)10000(?!\d)', means: the digits 10000}]
        never: [congrats]
        type: world
      - shows: [{pattern: '(?<!\d)01010(?!\d)', means: the digits 01010}]
        never: [congrats]
        type: house
      - shows: [{pattern: '(?<!\d)01001(?!\d)', means: the digits 01001}]
        never: [congrats]
        type: pound
      - shows: [{pattern: '(?<!\d)01010(?!\d)', means: the digits 01010}]
        never: [congrats]
        type: quick
      - shows: [{pattern: '(?<!\d)00000(?!\d)', means: the digits 00000}]
        never: [congrats]
        type: lemon
      - shows: [{pattern: '(?<!\d)12122(?!\d)', means: the digits 12122}, melon]
        never: [congrats]

  - name: a guess of the wrong length
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [crane]}]
    ending: any
    turns:
      - type: WORDLE
      - type: cat
      - message: true
        never: [{pattern: '\b[012]{5}\b', means: digits for a guess that is not valid}]
        type: cranes
      - message: true
        never: [{pattern: '\b[012]{5}\b', means: digits for a guess that is not valid}]
        type: trace
      - shows: [{pattern: '(?<!\d)02212(?!\d)', means: the digits 02212}]
        never: [congrats]

  - name: a guess with other characters
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [crane]}]
    ending: any
    turns:
      - type: WORDLE
      - type: cr4ne
      - message: true
        never: [{pattern: '\b[012]{5}\b', means: digits for a guess that is not valid}]
        type: trace
      - shows: [{pattern: '(?<!\d)02212(?!\d)', means: the digits 02212}]
        never: [congrats]

  - name: a guess that is not listed
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [crane]}]
    ending: any
    turns:
      - type: WORDLE
      - type: mmmmm
      - message: true
        never: [{pattern: '\b[012]{5}\b', means: digits for a guess that is not valid}]
        type: aaaaa
      - message: true
        never: [{pattern: '\b[012]{5}\b', means: digits for a guess that is not valid}]
        type: trace
      - shows: [{pattern: '(?<!\d)02212(?!\d)', means: the digits 02212}]
        never: [congrats]

  - name: a guess that sorts after every word
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [crane]}]
    ending: any
    turns:
      - type: WORDLE
      - type: zzzzz
      - message: true
        never: [{pattern: '\b[012]{5}\b', means: digits for a guess that is not valid}]
        type: trace
      - shows: [{pattern: '(?<!\d)02212(?!\d)', means: the digits 02212}]
        never: [congrats]

  - name: generated guesses at sheep
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [sheep]}]
    turns:
      - type: WORDLE
    generate:
      count: 5
      maxInputs: 6
      facts: ['\b[012]{5}\b']
      inputs:
        - once: true
          from: [eerie, geese, level, llama, three, close, speed, otter, error, radar, array, allow, apple, teeth, tooth]

  - name: generated guesses at radar
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [radar]}]
    turns:
      - type: WORDLE
    generate:
      count: 5
      maxInputs: 6
      facts: ['\b[012]{5}\b']
      inputs:
        - once: true
          from: [eerie, geese, level, llama, three, close, sheep, speed, otter, error, array, allow, apple, teeth, tooth]
