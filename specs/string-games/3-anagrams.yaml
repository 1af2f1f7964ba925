format: 1
step: anagrams
title: Anagrams
points: 12
cases:
  - name: one anagram
    ending: any
    turns:
      - type: SCRABBLE
      - type: 1
      - type: 1
      - type: &solved
          from: scrambled
          means: a line that says "scrambled" and ends in the letters of a listed word
          answer: |
            'apple bridge candle dolphin forest freeze frozen garden island jungle kitchen lemon silver star start stone study window zebra'
              .split(' ').find((word) => match.input.match(/scrambled.*/gi).some((line) =>
                String([...word].sort()) === String([...line.toLowerCase().match(/[a-z]+/g).at(-1)].sort())))
      - shows: [bingo]

  - name: three anagrams
    ending: any
    turns:
      - type: SCRABBLE
      - type: 1
      - type: 3
      - type: *solved
      - shows: [bingo]
        type: *solved
      - shows: [bingo]
        type: *solved
      - shows: [bingo]

  - name: a wrong answer
    ending: any
    turns:
      - type: SCRABBLE
      - type: 1
      - type: 1
      - type:
          from: scrambled
          means: a line that says "scrambled" and ends in the letters of a listed word
          answer: |
            'apple bridge candle dolphin forest freeze frozen garden island jungle kitchen lemon silver star start stone study window zebra'
              .split(' ').find((word) => !match.input.match(/scrambled.*/gi).some((line) =>
                String([...word].sort()) === String([...line.toLowerCase().match(/[a-z]+/g).at(-1)].sort())))
      - never: [bingo]
