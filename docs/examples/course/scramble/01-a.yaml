format: 1
step: A
title: Scramble a letter
points: 10
defaults:
  files: { letter.txt: { path: data/letter.txt } }
cases:
  - name: each byte is combined with the key
    weight: 3
    transcript: |
      Key: <<128>>
    filesAfter: { letter.bin: { equals: data/letter-128.bin } }
  - name: Ctrl-C leaves no file behind
    transcript: |
      Key: <<{interrupt}>>
      Cancelled.
    filesAfter: { letter.bin: { exists: false } }
