format: 1
step: moves
title: Rolls and triggers
points: 20
cases:
  - name: rolls add up
    draws: [{from: 1..6, pick: [1, 5, 2]}]
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - type: R
      - type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)100$', means: a line with HP that ends in 100}
          - {pattern: 'POSITION.*(?<!\d)8$', means: a line with POSITION that ends in 8}

  - name: the roll is shown
    draws: [{from: 1..6, pick: [2, 6]}]
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - shows: [{pattern: '(?<!\d)6(?!\d)', means: the roll of 6}]

  - name: a square takes HP
    draws: [{from: 1..6, pick: [3]}]
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)90$', means: a line with HP that ends in 90}
          - {pattern: 'POSITION.*(?<!\d)3$', means: a line with POSITION that ends in 3}

  - name: a square gives HP
    draws: [{from: 1..6, pick: [3, 4]}]
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)95$', means: a line with HP that ends in 95}
          - {pattern: 'POSITION.*(?<!\d)7$', means: a line with POSITION that ends in 7}

  - name: HP stops at 100
    draws: [{from: 1..6, pick: [2, 5]}]
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)100$', means: a line with HP that ends in 100}
          - {pattern: 'POSITION.*(?<!\d)7$', means: a line with POSITION that ends in 7}

  - name: a jump forward does not fire the next square
    draws: [{from: 1..6, pick: [4, 6]}]
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)100$', means: a line with HP that ends in 100}
          - {pattern: 'POSITION.*(?<!\d)18$', means: a line with POSITION that ends in 18}

  - name: a jump back
    draws: [{from: 1..6, pick: [6, 6, 4, 6]}]
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: R
      - type: R
      - type: R
      - type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)100$', means: a line with HP that ends in 100}
          - {pattern: 'POSITION.*(?<!\d)13$', means: a line with POSITION that ends in 13}

  - name: a trigger fires only once
    draws: [{from: 1..6, pick: [3]}]
    ending: any
    turns:
      - type: N
      - type: S
      - type: Robin
      - type: R
      - type: P
      - type: H
      - type: P
      - shows:
          - Robin
          - {pattern: 'HP.*(?<!\d)90$', means: a line with HP that ends in 90}
          - {pattern: 'POSITION.*(?<!\d)3$', means: a line with POSITION that ends in 3}
