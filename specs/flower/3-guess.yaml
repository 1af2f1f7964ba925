format: 1
step: guess
title: Take a guess
points: 25
cases:
  - name: a small letter
    call: getGuess([])
    turns:
      - type: a
    returns: a

  - name: a capital counts as small
    call: getGuess(['b'])
    turns:
      - type: Z
    returns: z

  - name: too long, or empty
    call: getGuess([])
    turns:
      - type: abc
      - shows: [&message {pattern: '\S.*(\n\s*|[.!] +)\S', means: 'a message, and then the prompt'}]
        type: ''
      - shows: [*message]
        type: k
    returns: k

  - name: guessed before
    call: getGuess(['c', 'e', 'g'])
    turns:
      - type: c
      - shows: [*message]
        type: g
      - shows: [*message]
        type: E
      - shows: [*message]
        type: d
    returns: d

  - name: not a letter
    call: getGuess([])
    turns:
      - type: 7
      - shows: [*message]
        type: '?'
      - shows: [*message]
        type: '`'
      - shows: [*message]
        type: '{'
      - shows: [*message]
        type: '_'
      - shows: [*message]
        type: z
    returns: z

  - name: a hit
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [x], running: true}
    call: processGuess()
    turns:
      - type: f
    after: {secretWord: wolf, correctLetters: [o, f], missedLetters: [x], running: true}

  - name: a hit on the first letter
    variables: {secretWord: wolf, correctLetters: [], missedLetters: [], running: true}
    call: processGuess()
    turns:
      - type: w
    after: {secretWord: wolf, correctLetters: [w], missedLetters: [], running: true}

  - name: a miss
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [x], running: true}
    call: processGuess()
    turns:
      - type: b
    after: {secretWord: wolf, correctLetters: [o], missedLetters: [x, b], running: true}

  - name: neither a hit nor a miss can be repeated
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [x], running: true}
    call: processGuess()
    turns:
      - type: o
      - type: x
      - type: l
    after: {secretWord: wolf, correctLetters: [o, l], missedLetters: [x], running: true}
