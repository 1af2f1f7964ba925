format: 1
step: A
title: Test clamp(value, least, most)
points: 10
cases:
  - name: the tests try a value that is too small
    tests: { correct: versions/right, faulty: [versions/no-floor] }
  - name: the tests try a value that is too large
    tests: { correct: versions/right, faulty: [versions/no-ceiling] }
