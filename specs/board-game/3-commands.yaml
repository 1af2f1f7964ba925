format: 1
step: commands
title: The dialogue
points: 15
cases:
  - name: Q at the start ends the program
    turns:
      - type: N
      - type: Q

  - name: a new player has 100 HP on square 0
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)100$', means: a line with HP that ends in 100}
          - {pattern: 'POSITION.*(?<!\d)0$', means: a line with POSITION that ends in 0}

  - name: help changes nothing
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: H
      - shows: [{pattern: '\S.*\n', means: some help}]
        type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)100$', means: a line with HP that ends in 100}
          - {pattern: 'POSITION.*(?<!\d)0$', means: a line with POSITION that ends in 0}

  - name: other commands are asked for again
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: X
      - type: 7
      - type: ''
      - type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)100$', means: a line with HP that ends in 100}
          - {pattern: 'POSITION.*(?<!\d)0$', means: a line with POSITION that ends in 0}

  - name: Q asks whether to save, and ends
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: Q
      - type: N
    filesAfter: {game_history.txt: ''}
