format: 1
step: board
title: Show the board
points: 20
cases:
  - name: four missed letters
    variables: {secretWord: fox, correctLetters: [], missedLetters: [a, b, c, d], running: true}
    call: printMissedLetters()
    turns:
      - shows: [{pattern: 'Missed letters: a b c d$', means: 'the line "Missed letters: a b c d"'}]

  - name: no missed letters
    variables: {secretWord: fox, correctLetters: [o], missedLetters: [], running: true}
    call: printMissedLetters()
    turns:
      - shows: [{pattern: 'Missed letters:$', means: 'the line "Missed letters:"'}]

  - name: a letter that occurs twice
    variables: {secretWord: google, correctLetters: [o], missedLetters: [x], running: true}
    call: printCorrectLetters()
    turns:
      - shows:
          - {pattern: '(Secret Word|Correct letters): _ o o _ _ _$', means: '"_ o o _ _ _" after "Secret Word:" or "Correct letters:"'}

  - name: the first and last letters
    variables: {secretWord: tiger, correctLetters: [r, t], missedLetters: [], running: true}
    call: printCorrectLetters()
    turns:
      - shows:
          - {pattern: '(Secret Word|Correct letters): t _ _ _ r$', means: '"t _ _ _ r" after "Secret Word:" or "Correct letters:"'}

  - name: the board after 0 misses
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [], running: true}
    call: printBoard()
    turns:
      - shows:
          - {pattern: '^  # # #\n  # O #\n  # # #\n    \|\n    \|$', means: the picture for 0 misses}
          - {pattern: 'Missed letters:$', means: 'the line "Missed letters:"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}

  - name: the board after 1 miss
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [z], running: true}
    call: printBoard()
    turns:
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: z$', means: 'the line "Missed letters: z"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}

  - name: the board after 2 misses
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [z, b], running: true}
    call: printBoard()
    turns:
      - shows:
          - {pattern: '^  # # #\n    O #\n    # #\n    \|\n    \|$', means: the picture for 2 misses}
          - {pattern: 'Missed letters: z b$', means: 'the line "Missed letters: z b"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}

  - name: the board after 3 misses
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [z, b, q], running: true}
    call: printBoard()
    turns:
      - shows:
          - {pattern: '^    # #\n    O #\n    # #\n    \|\n    \|$', means: the picture for 3 misses}
          - {pattern: 'Missed letters: z b q$', means: 'the line "Missed letters: z b q"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}

  - name: the board after 4 misses
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [z, b, q, d], running: true}
    call: printBoard()
    turns:
      - shows:
          - {pattern: '^      #\n    O #\n    # #\n    \|\n    \|$', means: the picture for 4 misses}
          - {pattern: 'Missed letters: z b q d$', means: 'the line "Missed letters: z b q d"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}

  - name: the board after 5 misses
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [z, b, q, d, e], running: true}
    call: printBoard()
    turns:
      - shows:
          - {pattern: '^\n    O #\n    # #\n    \|\n    \|$', means: the picture for 5 misses}
          - {pattern: 'Missed letters: z b q d e$', means: 'the line "Missed letters: z b q d e"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}

  - name: the board after 6 misses
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [z, b, q, d, e, g], running: true}
    call: printBoard()
    turns:
      - shows:
          - {pattern: '^\n    O\n    # #\n    \|\n    \|$', means: the picture for 6 misses}
          - {pattern: 'Missed letters: z b q d e g$', means: 'the line "Missed letters: z b q d e g"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}

  - name: the board after 7 misses
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [z, b, q, d, e, g, h], running: true}
    call: printBoard()
    turns:
      - shows:
          - {pattern: '^\n    O\n    #\n    \|\n    \|$', means: the picture for 7 misses}
          - {pattern: 'Missed letters: z b q d e g h$', means: 'the line "Missed letters: z b q d e g h"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}

  - name: the board after 8 misses
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [z, b, q, d, e, g, h, i], running: true}
    call: printBoard()
    turns:
      - shows:
          - {pattern: '^\n    x\n    \|\n    \|\n    \|$', means: the picture for 8 misses}
          - {pattern: 'Missed letters: z b q d e g h i$', means: 'the line "Missed letters: z b q d e g h i"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}
