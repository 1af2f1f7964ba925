format: 1
step: A
title: Finding the longest word
points: 10
cases:
  - name: words on several lines
    stdin: |
      a pear
      two bananas
    transcript: |
      Longest: bananas
  - name: of two that are as long, the first
    transcript: |
      <<plum lime>>
      <<{eof}>>
      Longest: plum
