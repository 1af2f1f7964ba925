format: 1
step: B
title: Your tests
program: tests
points: 2
cases:
  - name: they catch a wrong price for heavy letters
    tests: { correct: versions/right, faulty: [versions/one-price] }
  - name: they catch a mistake at exactly 100 grams
    tests: { correct: versions/right, faulty: [versions/early-limit] }
