format: 1
step: setup
title: Set up a game
points: 15
cases:
  - name: printGreeting prints something
    call: printGreeting()
    turns:
      - shows: [{pattern: '\S', means: a greeting}]

  - name: getRandomWord can give every word
    call: getRandomWord()
    turns: []
    outcomes:
      &animals [ant, baboon, badger, bat, bear, beaver, camel, cat, clam, cobra, cougar, coyote, crow, deer, dog,
      donkey, duck, eagle, ferret, fox, frog, goat, goose, hawk, lion, lizard, llama, mole, monkey, moose,
      mouse, mule, newt, otter, owl, panda, parrot, pigeon, python, rabbit, ram, rat, raven, rhino,
      salmon, seal, shark, sheep, skunk, sloth, snake, spider, stork, swan, tiger, toad, trout, turkey,
      turtle, weasel, whale, wolf, wombat, zebra]

  - name: setupGame starts afresh
    variables: {secretWord: cat, correctLetters: [a], missedLetters: [x, z], running: false}
    draws:
      - from: *animals
        pick: [otter]
    call: setupGame()
    turns: []
    after: {secretWord: otter, correctLetters: [], missedLetters: [], running: true}
