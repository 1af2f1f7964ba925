format: 1
step: games
title: Generated games
points: 15
cases:
  - name: generated games
    draws: [{from: [GRAPES, ORANGE, PEAR, MELON, MANGO, PEACH]}]
    generate:
      count: 12
      inputs:
        - {from: {letters: aceghlmnoprsAEMOPRzqw, length: 1..1}, once: true}
