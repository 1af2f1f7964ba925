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
      - message: true
        type: ''
      - message: true
        type: k
    returns: k

  - name: guessed before
    call: getGuess(['c', 'e', 'g'])
    turns:
      - type: c
      - message: true
        type: g
      - message: true
        type: E
      - message: true
        type: d
    returns: d

  - name: not a letter
    call: getGuess([])
    turns:
      - type: 7
      - message: true
        type: '?'
      - message: true
        type: '`'
      - message: true
        type: '{'
      - message: true
        type: '_'
      - message: true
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
