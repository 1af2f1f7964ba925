format: 1
step: E
title: Update the state
points: 12
cases:
  - name: update_chars reveals two places
    call: |
      chars = ['_', '_', '_', '_', '_']
      update_chars(chars, 'l', [2, 3])
    after: {chars: [_, _, l, l, _]}

  - name: update_chars reveals the first, middle and last places
    call: |
      chars = ['_', 'r', '_', 's', '_']
      update_chars(chars, 'e', [0, 2, 4])
    after: {chars: [e, r, e, s, e]}

  - name: update_chars with no places
    call: |
      chars = ['c', '_', '_']
      update_chars(chars, 'x', [])
    after: {chars: [c, _, _]}

  - name: add_to_misses adds at the end
    call: |
      misses = ['a', 'b', 'c']
      add_to_misses(misses, 'd')
    after: {misses: [a, b, c, d]}

  - name: add_to_misses adds the first miss
    call: |
      misses = []
      add_to_misses(misses, 'q')
    after: {misses: [q]}

  - name: add_to_misses adds a repeated miss again
    call: |
      misses = ['x', 'b']
      add_to_misses(misses, 'b')
    after: {misses: [x, b, b]}

  - name: update_state with a hit
    call: |
      chars = ['a', 'p', 'p', '_', 'e']
      misses = ['d', 'x', 'r', 'y']
      update_state(chars, misses, 'l', [3])
    after:
      chars: [a, p, p, l, e]
      misses: [d, x, r, y]
    calls: {update_chars: 1}

  - name: update_state with a miss
    call: |
      chars = ['a', 'p', 'p', '_', 'e']
      misses = ['d', 'x', 'r', 'y']
      update_state(chars, misses, 's', [])
    after:
      chars: [a, p, p, _, e]
      misses: [d, x, r, y, s]
    calls: {add_to_misses: 1}

  - name: update_state with a hit in the first place only
    call: |
      chars = ['_', '_', '_']
      misses = []
      update_state(chars, misses, 'c', [0])
    after:
      chars: [c, _, _]
      misses: []
    calls: {update_chars: 1}

  - name: update_state with a hit in several places
    call: |
      chars = ['_', '_', '_', '_']
      misses = ['k']
      update_state(chars, misses, 'o', [1, 2])
    after:
      chars: [_, o, o, _]
      misses: [k]
    calls: {update_chars: 1}

  - name: update_state with a repeated miss
    call: |
      chars = ['_', 'o', '_']
      misses = ['k', 'm']
      update_state(chars, misses, 'k', [])
    after:
      chars: [_, o, _]
      misses: [k, m, k]
    calls: {add_to_misses: 1}
