format: 1
step: A
title: Blank out the word
points: 5
cases:
  - name: a long word
    call: blank_chars('happiness')
    returns: [_, _, _, _, _, _, _, _, _]

  - name: a short word
    call: blank_chars('cat')
    returns: [_, _, _]

  - name: one letter
    call: blank_chars('a')
    returns: [_]

  - name: the empty word
    call: blank_chars('')
    returns: []
