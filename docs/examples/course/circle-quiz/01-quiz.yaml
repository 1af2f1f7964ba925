format: 1
step: A
title: Ask for the area of a circle whose radius is drawn from 2 to 9
points: 10
cases:
  - name: a guess within 1 is close
    draws: [{ from: 2..9, pick: [3] }]
    turns:
      - { shows: ["3"], type: "28" }
      - shows: [close, { near: 28.27, within: 0.05 }]
  - name: any other guess is not
    draws: [{ from: 2..9, pick: [9] }]
    turns:
      - { shows: ["9"], type: "200" }
      - { shows: [{ near: 254.47, within: 0.05 }], never: [close] }
