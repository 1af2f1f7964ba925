format: 1
step: ending
title: Winning and losing
points: 15
cases:
  - name: square 30 wins
    draws: [{from: 1..6, pick: [6, 6, 5, 6, 6, 1]}]
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - type: R
      - type: R
      - type: R
      - type: R
      - shows: [{pattern: 'congratulations|win', means: that the game is won}]

  - name: a square beyond 30 wins
    draws: [{from: 1..6, pick: [6, 6, 5, 6, 6, 4]}]
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - type: R
      - type: R
      - type: R
      - type: R
      - shows: [{pattern: 'congratulations|win', means: that the game is won}]

  - name: a jump to the end wins
    files: {trigger_setting.txt: "2,position 28\n"}
    draws: [{from: 1..6, pick: [2]}]
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - shows: [{pattern: 'congratulations|win', means: that the game is won}]

  - name: 0 HP loses
    files: {trigger_setting.txt: "2,hp -99\n4,hp -1\n"}
    draws: [{from: 1..6, pick: [2, 2]}]
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - shows: [{pattern: 'lose|lost|game over', means: that the game is lost}]
        never: [{pattern: 'congratulations|\byou (win|won)\b', means: a win}]

  - name: less than 0 HP loses
    files: {trigger_setting.txt: "1,hp -60\n3,hp -60\n"}
    draws: [{from: 1..6, pick: [1, 2]}]
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - shows: [{pattern: 'lose|lost|game over', means: that the game is lost}]
        never: [{pattern: 'congratulations|\byou (win|won)\b', means: a win}]

  - name: no HP on the last square loses
    files: {trigger_setting.txt: "2,position 26\n30,hp -120\n"}
    draws: [{from: 1..6, pick: [2, 2]}]
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - shows: [{pattern: 'lose|lost|game over', means: that the game is lost}]
        never: [{pattern: 'congratulations|\byou (win|won)\b', means: a win}]
