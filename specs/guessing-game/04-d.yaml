format: 1
step: D
title: Find a guess in the word
points: 8
cases:
  - name: a letter that occurs twice
    call: check_guess('happiness', 'p')
    returns: [2, 3]

  - name: a letter that is absent
    call: check_guess('happiness', 'q')
    returns: []

  - name: a guess of two letters
    call: check_guess('happiness', 'pp')
    returns: []

  - name: an empty guess
    call: check_guess('happiness', '')
    returns: []

  - name: the first place
    call: check_guess('happiness', 'h')
    returns: [0]

  - name: the last place
    call: check_guess('courage', 'e')
    returns: [6]

  - name: three places, apart
    call: check_guess('banana', 'a')
    returns: [1, 3, 5]

  - name: the empty word
    call: check_guess('', 'a')
    returns: []

  - name: generated words
    call: check_guess(word, guess)
    generate:
      count: 16
      values:
        word: {letters: abz, length: 1..14}
        guess: [a, b, z, a, b, z, c, ab]
