format: 1
step: game
title: The whole game
points: 20
cases:
  - name: the first word is won
    draws:
      - from: &animals [ant, baboon, badger, bat, bear, beaver, camel, cat, clam, cobra, cougar, coyote, crow, deer, dog,
          donkey, duck, eagle, ferret, fox, frog, goat, goose, hawk, lion, lizard, llama, mole, monkey, moose,
          mouse, mule, newt, otter, owl, panda, parrot, pigeon, python, rabbit, ram, rat, raven, rhino,
          salmon, seal, shark, sheep, skunk, sloth, snake, spider, stork, swan, tiger, toad, trout, turkey,
          turtle, weasel, whale, wolf, wombat, zebra]
        pick: [ant]
    turns:
      - shows:
          - {pattern: '^  # # #\n  # O #\n  # # #\n    \|\n    \|$', means: the picture for 0 misses}
          - {pattern: 'Missed letters:$', means: 'the line "Missed letters:"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _$', means: '"_ _ _" after "Secret Word:" or "Correct letters:"'}
        type: n
      - shows:
          - {pattern: '^  # # #\n  # O #\n  # # #\n    \|\n    \|$', means: the picture for 0 misses}
          - {pattern: 'Missed letters:$', means: 'the line "Missed letters:"'}
          - {pattern: '(Secret Word|Correct letters): _ n _$', means: '"_ n _" after "Secret Word:" or "Correct letters:"'}
        type: x
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: x$', means: 'the line "Missed letters: x"'}
          - {pattern: '(Secret Word|Correct letters): _ n _$', means: '"_ n _" after "Secret Word:" or "Correct letters:"'}
        type: a
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: x$', means: 'the line "Missed letters: x"'}
          - {pattern: '(Secret Word|Correct letters): a n _$', means: '"a n _" after "Secret Word:" or "Correct letters:"'}
        type: t
      - type: no
      - optional: true
        type: ''

  - name: the last word is lost
    draws:
      - from: *animals
        pick: [zebra]
    turns:
      - shows:
          - {pattern: '^  # # #\n  # O #\n  # # #\n    \|\n    \|$', means: the picture for 0 misses}
          - {pattern: 'Missed letters:$', means: 'the line "Missed letters:"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _ _ _$', means: '"_ _ _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: c
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: c$', means: 'the line "Missed letters: c"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _ _ _$', means: '"_ _ _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: d
      - shows:
          - {pattern: '^  # # #\n    O #\n    # #\n    \|\n    \|$', means: the picture for 2 misses}
          - {pattern: 'Missed letters: c d$', means: 'the line "Missed letters: c d"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _ _ _$', means: '"_ _ _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: e
      - shows:
          - {pattern: '^  # # #\n    O #\n    # #\n    \|\n    \|$', means: the picture for 2 misses}
          - {pattern: 'Missed letters: c d$', means: 'the line "Missed letters: c d"'}
          - {pattern: '(Secret Word|Correct letters): _ e _ _ _$', means: '"_ e _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: f
      - shows:
          - {pattern: '^    # #\n    O #\n    # #\n    \|\n    \|$', means: the picture for 3 misses}
          - {pattern: 'Missed letters: c d f$', means: 'the line "Missed letters: c d f"'}
          - {pattern: '(Secret Word|Correct letters): _ e _ _ _$', means: '"_ e _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: g
      - shows:
          - {pattern: '^      #\n    O #\n    # #\n    \|\n    \|$', means: the picture for 4 misses}
          - {pattern: 'Missed letters: c d f g$', means: 'the line "Missed letters: c d f g"'}
          - {pattern: '(Secret Word|Correct letters): _ e _ _ _$', means: '"_ e _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: h
      - shows:
          - {pattern: '^\n    O #\n    # #\n    \|\n    \|$', means: the picture for 5 misses}
          - {pattern: 'Missed letters: c d f g h$', means: 'the line "Missed letters: c d f g h"'}
          - {pattern: '(Secret Word|Correct letters): _ e _ _ _$', means: '"_ e _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: i
      - shows:
          - {pattern: '^\n    O\n    # #\n    \|\n    \|$', means: the picture for 6 misses}
          - {pattern: 'Missed letters: c d f g h i$', means: 'the line "Missed letters: c d f g h i"'}
          - {pattern: '(Secret Word|Correct letters): _ e _ _ _$', means: '"_ e _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: j
      - shows:
          - {pattern: '^\n    O\n    #\n    \|\n    \|$', means: the picture for 7 misses}
          - {pattern: 'Missed letters: c d f g h i j$', means: 'the line "Missed letters: c d f g h i j"'}
          - {pattern: '(Secret Word|Correct letters): _ e _ _ _$', means: '"_ e _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: k
      - shows:
          - {pattern: '^\n    x\n    \|\n    \|\n    \|$', means: the picture for 8 misses}
          - {pattern: 'Missed letters: c d f g h i j k$', means: 'the line "Missed letters: c d f g h i j k"'}
          - {pattern: '(Secret Word|Correct letters): _ e _ _ _$', means: '"_ e _ _ _" after "Secret Word:" or "Correct letters:"'}
          - zebra
        type: no
      - optional: true
        type: ''

  - name: bad guesses cost nothing
    draws:
      - from: *animals
        pick: [deer]
    turns:
      - shows:
          - {pattern: '^  # # #\n  # O #\n  # # #\n    \|\n    \|$', means: the picture for 0 misses}
          - {pattern: 'Missed letters:$', means: 'the line "Missed letters:"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _ _$', means: '"_ _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: x
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: x$', means: 'the line "Missed letters: x"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _ _$', means: '"_ _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: x
      - type: ee
      - type: 4
      - type: E
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: x$', means: 'the line "Missed letters: x"'}
          - {pattern: '(Secret Word|Correct letters): _ e e _$', means: '"_ e e _" after "Secret Word:" or "Correct letters:"'}
        type: d
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: x$', means: 'the line "Missed letters: x"'}
          - {pattern: '(Secret Word|Correct letters): d e e _$', means: '"d e e _" after "Secret Word:" or "Correct letters:"'}
        type: r
      - type: no
      - optional: true
        type: ''

  - name: a second game starts afresh
    draws:
      - from: *animals
        pick: [owl, llama]
    turns:
      - shows:
          - {pattern: '^  # # #\n  # O #\n  # # #\n    \|\n    \|$', means: the picture for 0 misses}
          - {pattern: 'Missed letters:$', means: 'the line "Missed letters:"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _$', means: '"_ _ _" after "Secret Word:" or "Correct letters:"'}
        type: z
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: z$', means: 'the line "Missed letters: z"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _$', means: '"_ _ _" after "Secret Word:" or "Correct letters:"'}
        type: o
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: z$', means: 'the line "Missed letters: z"'}
          - {pattern: '(Secret Word|Correct letters): o _ _$', means: '"o _ _" after "Secret Word:" or "Correct letters:"'}
        type: w
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: z$', means: 'the line "Missed letters: z"'}
          - {pattern: '(Secret Word|Correct letters): o w _$', means: '"o w _" after "Secret Word:" or "Correct letters:"'}
        type: l
      - type: yes
      - shows:
          - {pattern: '^  # # #\n  # O #\n  # # #\n    \|\n    \|$', means: the picture for 0 misses}
          - {pattern: 'Missed letters:$', means: 'the line "Missed letters:"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _ _ _$', means: '"_ _ _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: z
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: z$', means: 'the line "Missed letters: z"'}
          - {pattern: '(Secret Word|Correct letters): _ _ _ _ _$', means: '"_ _ _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: l
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: z$', means: 'the line "Missed letters: z"'}
          - {pattern: '(Secret Word|Correct letters): l l _ _ _$', means: '"l l _ _ _" after "Secret Word:" or "Correct letters:"'}
        type: a
      - shows:
          - {pattern: '^  # # #\n  # O #\n    # #\n    \|\n    \|$', means: the picture for 1 miss}
          - {pattern: 'Missed letters: z$', means: 'the line "Missed letters: z"'}
          - {pattern: '(Secret Word|Correct letters): l l a _ a$', means: '"l l a _ a" after "Secret Word:" or "Correct letters:"'}
        type: m
      - type: no
      - optional: true
        type: ''
