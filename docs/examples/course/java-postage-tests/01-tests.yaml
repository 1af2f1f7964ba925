format: 1
step: A
title: Testing Postage.cents
points: 10
cases:
  - name: the limit of 100 grams is tested
    tests: { correct: versions/right, faulty: [versions/heavy-at-100] }
  - name: a weight of 0 is tested
    tests: { correct: versions/right, faulty: [versions/takes-zero] }
