format: 1
step: F
title: Tell when the round is over
points: 10
cases:
  - name: as many misses as the limit of 4
    variables: {MAX_MISSES: 4}
    call: is_round_complete(['_', '_', '_', '_', '_'], ['b', 'c', 'x', 'd'])
    returns: false

  - name: one miss more than the limit of 4
    variables: {MAX_MISSES: 4}
    call: is_round_complete(['_', '_', '_', '_', '_'], ['b', 'c', 'x', 'd', 'z'])
    transcript: |
      {blank}
      SORRY! NO GUESSES LEFT.
    returns: true

  - name: won with as many misses as the limit
    variables: {MAX_MISSES: 4}
    call: is_round_complete(['a', 'p', 'p', 'l', 'e'], ['b', 'c', 'x', 'd'])
    transcript: |
      {blank}
      YOU GOT IT!
    returns: true

  - name: as many misses as the limit of 5
    variables: {MAX_MISSES: 5}
    call: is_round_complete(['a', '_', '_', '_', 'e'], ['b', 'c', 'x', 'd', 'z'])
    returns: false

  - name: one miss more than the limit of 5
    variables: {MAX_MISSES: 5}
    call: is_round_complete(['a', 'p', 'p', '_', 'e'], ['b', 'c', 'x', 'd', 'z', 'q'])
    transcript: |
      {blank}
      SORRY! NO GUESSES LEFT.
    returns: true

  - name: won with no misses
    variables: {MAX_MISSES: 5}
    call: is_round_complete(['o', 'x'], [])
    transcript: |
      {blank}
      YOU GOT IT!
    returns: true

  - name: only the first letter is blank
    variables: {MAX_MISSES: 5}
    call: is_round_complete(['_', 'a', 't'], [])
    returns: false

  - name: only the last letter is blank
    variables: {MAX_MISSES: 5}
    call: is_round_complete(['c', 'a', '_'], ['x'])
    returns: false

  - name: repeated misses all count
    variables: {MAX_MISSES: 4}
    call: is_round_complete(['c', '_', '_'], ['x', 'x', 'x', 'x', 'x'])
    transcript: |
      {blank}
      SORRY! NO GUESSES LEFT.
    returns: true

  - name: two misses more than the limit
    variables: {MAX_MISSES: 4}
    call: is_round_complete(['c', '_', '_'], ['b', 'd', 'f', 'g', 'h', 'j'])
    transcript: |
      {blank}
      SORRY! NO GUESSES LEFT.
    returns: true
