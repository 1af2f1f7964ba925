format: 1
step: wordle
title: Wordle
points: 30
cases:
  - name: right, elsewhere and absent
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [crane] }]
    ending: any
    turns:
      - type: WORDLE
      - type: trace
      - shows: [02212]
        never: [congrats]
        type: night
      - shows: [10000]
        never: [congrats]
        type: react
      - shows: [11210]
        never: [congrats]
        type: crane
      - shows: [congrats]

  - name: a letter twice in the guess and once in the word
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [close] }]
    ending: any
    turns:
      - type: WORDLE
      - type: three
      - shows: [00002]
        never: [congrats]

  - name: repeated letters on both sides
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [level] }]
    ending: any
    turns:
      - type: WORDLE
      - type: eerie
      - shows: [12000]
        never: [congrats]
        type: llama
      - shows: [21000]
        never: [congrats]
        type: allow
      - shows: [01100]
        never: [congrats]

  - name: the first word of the list
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [about] }]
    ending: any
    turns:
      - type: WORDLE
      - type: zebra
      - shows: [00101]
        never: [congrats]
        type: about
      - shows: [congrats]

  - name: the last word of the list
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [zebra] }]
    ending: any
    turns:
      - type: WORDLE
      - type: about
      - shows: [11000]
        never: [congrats]
        type: zebra
      - shows: [congrats]

  - name: a win on the sixth try
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [melon] }]
    ending: any
    turns:
      - type: WORDLE
      - type: night
      - shows: [10000]
        never: [congrats]
        type: world
      - shows: [01010]
        never: [congrats]
        type: house
      - shows: [01001]
        never: [congrats]
        type: pound
      - shows: [01010]
        never: [congrats]
        type: quick
      - shows: [00000]
        never: [congrats]
        type: melon
      - shows: [congrats]

  - name: six tries, then the word
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [melon] }]
    ending: any
    turns:
      - type: WORDLE
      - type: night
      - shows: [10000]
        never: [congrats]
        type: world
      - shows: [01010]
        never: [congrats]
        type: house
      - shows: [01001]
        never: [congrats]
        type: pound
      - shows: [01010]
        never: [congrats]
        type: quick
      - shows: [00000]
        never: [congrats]
        type: lemon
      - shows: [12122, melon]
        never: [congrats]

  - name: a guess of the wrong length
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [crane] }]
    ending: any
    turns:
      - type: WORDLE
      - type: cat
      - shows: [{ pattern: "[a-z]", means: a message }]
        never: [{ pattern: '\b[012]{5}\b', means: digits for a guess that is not valid }]
        type: cranes
      - shows: [{ pattern: "[a-z]", means: a message }]
        never: [{ pattern: '\b[012]{5}\b', means: digits for a guess that is not valid }]
        type: trace
      - shows: [02212]
        never: [congrats]

  - name: a guess with other characters
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [crane] }]
    ending: any
    turns:
      - type: WORDLE
      - type: cr4ne
      - shows: [{ pattern: "[a-z]", means: a message }]
        never: [{ pattern: '\b[012]{5}\b', means: digits for a guess that is not valid }]
        type: trace
      - shows: [02212]
        never: [congrats]

  - name: a guess that is not listed
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [crane] }]
    ending: any
    turns:
      - type: WORDLE
      - type: mmmmm
      - shows: [{ pattern: "[a-z]", means: a message }]
        never: [{ pattern: '\b[012]{5}\b', means: digits for a guess that is not valid }]
        type: aaaaa
      - shows: [{ pattern: "[a-z]", means: a message }]
        never: [{ pattern: '\b[012]{5}\b', means: digits for a guess that is not valid }]
        type: trace
      - shows: [02212]
        never: [congrats]

  - name: a guess that sorts after every word
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [crane] }]
    ending: any
    turns:
      - type: WORDLE
      - type: zzzzz
      - shows: [{ pattern: "[a-z]", means: a message }]
        never: [{ pattern: '\b[012]{5}\b', means: digits for a guess that is not valid }]
        type: trace
      - shows: [02212]
        never: [congrats]

  - name: generated guesses at sheep
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [sheep] }]
    turns:
      - type: WORDLE
    generate:
      count: 5
      maxInputs: 6
      facts: ['\b[012]{5}\b']
      inputs:
        - once: true
          from:
            [eerie, geese, level, llama, three, close, speed, otter, error, radar, array, allow, apple, teeth, tooth]

  - name: generated guesses at radar
    draws: [{ from: { file: words/5_letter.txt, skip: 1 }, pick: [radar] }]
    turns:
      - type: WORDLE
    generate:
      count: 5
      maxInputs: 6
      facts: ['\b[012]{5}\b']
      inputs:
        - once: true
          from:
            [eerie, geese, level, llama, three, close, sheep, speed, otter, error, array, allow, apple, teeth, tooth]
