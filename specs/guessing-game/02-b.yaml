format: 1
step: B
title: Space out the characters
points: 5
cases:
  - name: letters and blanks
    call: space_chars(['h', '_', 'p', 'p', '_', 'n', '_', '_', '_'])
    returns: 'h _ p p _ n _ _ _'

  - name: the last letter occurs earlier too
    call: space_chars(['d', 'a', 'd'])
    returns: 'd a d'

  - name: one character
    call: space_chars(['s'])
    returns: 's'

  - name: the empty list
    call: space_chars([])
    returns: ''

  - name: the list is left as it is
    call: |
      chars = ['o', 'x']
      space_chars(chars)
    returns: 'o x'
    after: {chars: [o, x]}
