format: 1
step: menu
title: The menu
points: 15
cases:
  - name: EXIT ends the program
    turns:
      - type: EXIT

  - name: back after hangman is won
    draws: [{from: {file: words/easy.txt}, pick: [bird]}]
    turns:
      - type: HANGMAN
      - type: EASY
      - type: i
      - type: r
      - &pause
        optional: true
        shows: [{pattern: '\b(press|hit) (the )?\W?(enter|return|any key)\b'}]
        type: ''
      - type: EXIT

  - name: back after hangman is lost
    draws: [{from: {file: words/easy.txt}, pick: [bird]}]
    turns:
      - type: HANGMAN
      - type: EASY
      - type: a
      - type: c
      - type: e
      - type: f
      - type: g
      - *pause
      - type: EXIT

  - name: back after Wordle is won
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [crane]}]
    turns:
      - type: WORDLE
      - type: crane
      - *pause
      - type: EXIT

  - name: back after Wordle is lost
    draws: [{from: {file: words/5_letter.txt, skip: 1}, pick: [melon]}]
    turns:
      - type: WORDLE
      - type: night
      - type: world
      - type: house
      - type: pound
      - type: quick
      - type: lemon
      - *pause
      - type: EXIT

  - name: back after the anagrams
    turns:
      - type: SCRABBLE
      - type: 1
      - type: 2
      - type: &solved
          from: scrambled
          means: a line that says "scrambled" and ends in the letters of a listed word
          answer: |
            'apple bridge candle dolphin forest freeze frozen garden island jungle kitchen lemon silver star start stone study window zebra'
              .split(' ').find((word) => match.input.match(/scrambled.*/gi).some((line) =>
                String([...word].sort()) === String([...line.toLowerCase().match(/[a-z]+/g).at(-1)].sort())))
      - type: *solved
      - *pause
      - type: EXIT

  - name: back when every prefix word is found
    draws: [{from: {file: words/scrabble.txt, skip: 1}, pick: [star]}]
    turns:
      - type: SCRABBLE
      - type: 2
      - type: start
      - type: star
      - type: study
      - type: stone
      - *pause
      - type: EXIT

  - name: one game after another
    draws:
      - {from: {file: words/5_letter.txt, skip: 1}, pick: [crane]}
      - {from: {file: words/easy.txt}, pick: [wolf]}
    ending: any
    turns:
      - type: WORDLE
      - type: crane
      - *pause
      - type: HANGMAN
      - type: EASY
      - shows: [{pattern: '(?<!_ )w _ _ f(?! _)', means: 'the word as "w _ _ f"'}]
