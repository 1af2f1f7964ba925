format: 1
step: outcome
title: Win, lose and play again
points: 20
cases:
  - name: the first letter is still missing
    variables: {secretWord: wolf, correctLetters: [o, l, f], missedLetters: [x], running: true}
    call: checkWinLose()
    turns:
      - never: [{pattern: '\S.*', means: any text}]
    after: {secretWord: wolf, correctLetters: [o, l, f], missedLetters: [x], running: true}

  - name: the last letter is still missing
    variables: {secretWord: wolf, correctLetters: [w, o, l], missedLetters: [], running: true}
    call: checkWinLose()
    turns:
      - never: [{pattern: '\S.*', means: any text}]
    after: {secretWord: wolf, correctLetters: [w, o, l], missedLetters: [], running: true}

  - name: seven misses do not lose
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [a, b, c, d, e, g, h], running: true}
    call: checkWinLose()
    turns:
      - never: [{pattern: '\S.*', means: any text}]
    after: {secretWord: wolf, correctLetters: [o], missedLetters: [a, b, c, d, e, g, h], running: true}

  - name: a word with a double letter is won
    variables: {secretWord: goose, correctLetters: [e, s, o, g], missedLetters: [a, b, c, d, f, h, i], running: true}
    call: checkWinLose()
    turns:
      - shows: [{pattern: '\S.*\n', means: a line that congratulates the player}]
        never: [{pattern: '^\n    x\n    \|\n    \|\n    \|$', means: the picture for 8 misses}]
    ending: waits
    calls: {processGameOver: 1}

  - name: the eighth miss loses
    variables: {secretWord: wolf, correctLetters: [o], missedLetters: [a, b, c, d, e, g, h, i], running: true}
    call: checkWinLose()
    turns:
      - shows:
          - {pattern: '^\n    x\n    \|\n    \|\n    \|$', means: the picture for 8 misses}
          - {pattern: 'Missed letters: a b c d e g h i$', means: 'the line "Missed letters: a b c d e g h i"'}
          - {pattern: '(Secret Word|Correct letters): _ o _ _$', means: '"_ o _ _" after "Secret Word:" or "Correct letters:"'}
          - wolf
    ending: waits
    calls: {processGameOver: 1}

  - name: no ends the game
    variables: {secretWord: cat, correctLetters: [c, a, t], missedLetters: [], running: true}
    call: processGameOver()
    turns:
      - type: no
      - optional: true
        type: ''
      - shows: [{pattern: '\S', means: a farewell}]
    after: {running: false}

  - name: yes sets up a new game
    variables: {secretWord: cat, correctLetters: [c, a, t], missedLetters: [x], running: true}
    draws:
      - from: &animals [ant, baboon, badger, bat, bear, beaver, camel, cat, clam, cobra, cougar, coyote, crow, deer, dog,
          donkey, duck, eagle, ferret, fox, frog, goat, goose, hawk, lion, lizard, llama, mole, monkey, moose,
          mouse, mule, newt, otter, owl, panda, parrot, pigeon, python, rabbit, ram, rat, raven, rhino,
          salmon, seal, shark, sheep, skunk, sloth, snake, spider, stork, swan, tiger, toad, trout, turkey,
          turtle, weasel, whale, wolf, wombat, zebra]
        pick: [camel]
    call: processGameOver()
    turns:
      - type: yes
    after:
      missedLetters: []
      correctLetters: []
      secretWord: camel
      running: true
