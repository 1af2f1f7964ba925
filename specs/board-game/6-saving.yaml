format: 1
step: saving
title: Saving and resuming
points: 15
cases:
  - name: a game is saved, and continued in the next run
    runs:
      - draws: [{from: 1..6, pick: [3, 6]}]
        turns:
          - type: N
          - type: S
          - type: Robin
          - type: R
          - type: R
          - type: Q
          - type: Y
        filesAfter: {game_history.txt: "Robin\n90\n9"}
      - draws: [{from: 1..6, pick: [2]}]
        ending: any
        turns:
          - type: Y
          - type: P
          - shows:
              - Robin
              - {pattern: 'HP.*(?<!\d)90$', means: a line with HP that ends in 90}
              - {pattern: 'POSITION.*(?<!\d)9$', means: a line with POSITION that ends in 9}
            type: R
          - type: P
          - shows:
              - Robin
              - {pattern: 'HP.*(?<!\d)90$', means: a line with HP that ends in 90}
              - {pattern: 'POSITION.*(?<!\d)11$', means: a line with POSITION that ends in 11}

  - name: saving again replaces the save
    files: {game_history.txt: "Robin\n85\n12\n"}
    draws: [{from: 1..6, pick: [2]}]
    turns:
      - type: Y
      - type: R
      - type: Q
      - type: Y
    filesAfter: {game_history.txt: "Robin\n85\n14"}

  - name: an empty save starts a new game
    ending: any
    turns:
      - type: Y
      - shows: [{pattern: '\S.*(\n|[.!] +\S)', means: a message that there is no saved game}]
        type: S
      - type: Kim
      - type: P
      - shows:
          - Kim
          - {pattern: 'HP.*(?<!\d)100$', means: a line with HP that ends in 100}
          - {pattern: 'POSITION.*(?<!\d)0$', means: a line with POSITION that ends in 0}

  - name: a missing save starts a new game
    files: {game_history.txt: null}
    ending: any
    turns:
      - type: Y
      - shows: [{pattern: '\S.*(\n|[.!] +\S)', means: a message that there is no saved game}]
        type: S
      - type: Kim
      - type: P
      - shows:
          - Kim
          - {pattern: 'HP.*(?<!\d)100$', means: a line with HP that ends in 100}
          - {pattern: 'POSITION.*(?<!\d)0$', means: a line with POSITION that ends in 0}

  - name: any answer but Y empties the save
    files: {game_history.txt: "Robin\n85\n12\n"}
    turns:
      - type: later
      - type: Q
    filesAfter: {game_history.txt: ''}

  - name: winning empties the save
    files: {game_history.txt: "Robin\n85\n28\n"}
    draws: [{from: 1..6, pick: [6]}]
    turns:
      - type: Y
      - type: R
    filesAfter: {game_history.txt: ''}

  - name: losing empties the save
    files: {game_history.txt: "Robin\n20\n25\n"}
    draws: [{from: 1..6, pick: [1]}]
    turns:
      - type: Y
      - type: R
    filesAfter: {game_history.txt: ''}
