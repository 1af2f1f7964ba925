format: 1
step: hangman
title: Hangman
points: 25
cases:
  - name: the first easy word
    draws: [{from: {file: words/easy.txt}, pick: [bird]}]
    ending: any
    turns:
      - type: HANGMAN
      - type: EASY
      - shows: [{pattern: '(?<!_ )b _ _ d(?! _)', means: 'the word as "b _ _ d"'}]
        type: i
      - shows: [{pattern: '(?<!_ )b i _ d(?! _)', means: 'the word as "b i _ d"'}]
        never: [congrats]
        type: r
      - shows: [congrats]

  - name: the last easy word, with both copies of a letter
    draws: [{from: {file: words/easy.txt}, pick: [robot]}]
    ending: any
    turns:
      - type: HANGMAN
      - type: EASY
      - shows: [{pattern: '(?<!_ )r _ _ _ t(?! _)', means: 'the word as "r _ _ _ t"'}]
        type: o
      - shows: [{pattern: '(?<!_ )r o _ o t(?! _)', means: 'the word as "r o _ o t"'}]
        never: [congrats]

  - name: a medium word, with copies of its last letter given
    draws: [{from: {file: words/medium.txt}, pick: [banana]}]
    ending: any
    turns:
      - type: HANGMAN
      - type: MEDIUM
      - shows: [{pattern: '(?<!_ )b a _ a _ a(?! _)', means: 'the word as "b a _ a _ a"'}]
        type: n
      - shows: [congrats]

  - name: a hard word, with copies of both ends given
    draws: [{from: {file: words/hard.txt}, pick: [temperature]}]
    ending: any
    turns:
      - type: HANGMAN
      - type: HARD
      - shows: [{pattern: '(?<!_ )t e _ _ e _ _ t _ _ e(?! _)', means: 'the word as "t e _ _ e _ _ t _ _ e"'}]

  - name: another level is asked for again
    draws: [{from: {file: words/easy.txt}, pick: [wolf]}]
    ending: any
    turns:
      - type: HANGMAN
      - type: SIMPLE
      - type: EASY
      - shows: [{pattern: '(?<!_ )w _ _ f(?! _)', means: 'the word as "w _ _ f"'}]

  - name: used letters become stars
    draws: [{from: {file: words/easy.txt}, pick: [piano]}]
    ending: any
    turns:
      - type: HANGMAN
      - type: EASY
      - shows:
          - {pattern: 'a[ ,]*b[ ,]*c[ ,]*d', means: 'the letters left, from a'}
          - {pattern: 'x[ ,]*y[ ,]*z', means: 'the letters left, up to z'}
        type: b
      - shows: [{pattern: 'a[ ,]*\*[ ,]*c[ ,]*d', means: 'the letters left, with * for b'}]
        type: i
      - shows: [{pattern: 'g[ ,]*h[ ,]*\*[ ,]*j', means: 'the letters left, with * for i'}]

  - name: four misses do not lose
    draws: [{from: {file: words/easy.txt}, pick: [piano]}]
    ending: any
    turns:
      - type: HANGMAN
      - type: EASY
      - type: b
      - type: c
      - type: z
      - type: d
      - type: i
      - type: a
      - type: n
      - shows: [congrats]

  - name: the fifth miss loses
    draws: [{from: {file: words/easy.txt}, pick: [piano]}]
    ending: any
    turns:
      - type: HANGMAN
      - type: EASY
      - type: b
      - type: c
      - type: i
      - type: e
      - type: f
      - type: z
      - shows: [lost, piano]
        never: [congrats]

  - name: repeats and non-letters are free
    draws: [{from: {file: words/easy.txt}, pick: [lamp]}]
    ending: any
    turns:
      - type: HANGMAN
      - type: EASY
      - type: b
      - type: c
      - type: d
      - type: e
      - type: b
      - type: b
      - type: a
      - type: a
      - type: 7
      - type: '?'
      - type: '{'
      - type: m
      - shows: [congrats]
