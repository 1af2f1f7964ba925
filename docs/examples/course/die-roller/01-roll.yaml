format: 1
step: A
title: Roll a die for each line
points: 10
cases:
  - name: the end of input gives the total
    draws: [{ from: 1..6, pick: [6, 1] }]
    transcript: |
      Roll? <<>>
      6
      Roll? <<>>
      1
      Roll? <<{eof}>>
      Total: 7
  - name: Ctrl-C says goodbye
    transcript: |
      Roll? <<{interrupt}>>
      Bye
