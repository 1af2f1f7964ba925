format: 1
step: A
title: Add up the lines
points: 3
cases:
  - name: three numbers
    stdin: "4\n5\n-2\n"
    transcript: |
      Total: 7
  - name: no input at all
    transcript: |
      <<{eof}>>
      Total: 0
  - name: a line that is not a number
    stdin: "4\nfive\n"
    transcript: ''
    stderr: Line 2 is not a whole number.
    exit: nonzero
