format: 1
step: J
title: Play many rounds
points: 12
defaults:
  files:
    words.txt: |
      tycoon
      small
      assertive
      courage
      dirty
cases:
  - name: one round
    call: run_guessing_game('words.txt')
    variables: {MAX_MISSES: 5}
    draws: [{from: {file: words.txt}, pick: [assertive]}]
    transcript: |
      Welcome to The Guessing Game!

      ==============================

      Word:{tab}_ _ _ _ _ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<a>>

      ==============================

      Word:{tab}a _ _ _ _ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<o>>

      ==============================

      Word:{tab}a _ _ _ _ _ _ _ _

      Misses:{tab}o

      Guess:{tab}<<r>>

      ==============================

      Word:{tab}a _ _ _ r _ _ _ _

      Misses:{tab}o

      Guess:{tab}<<m>>

      ==============================

      Word:{tab}a _ _ _ r _ _ _ _

      Misses:{tab}om

      Guess:{tab}<<e>>

      ==============================

      Word:{tab}a _ _ e r _ _ _ e

      Misses:{tab}om

      Guess:{tab}<<n>>

      ==============================

      Word:{tab}a _ _ e r _ _ _ e

      Misses:{tab}omn

      Guess:{tab}<<s>>

      ==============================

      Word:{tab}a s s e r _ _ _ e

      Misses:{tab}omn

      Guess:{tab}<<t>>

      ==============================

      Word:{tab}a s s e r t _ _ e

      Misses:{tab}omn

      Guess:{tab}<<v>>

      ==============================

      Word:{tab}a s s e r t _ v e

      Misses:{tab}omn

      Guess:{tab}<<i>>

      YOU GOT IT!

      ==============================

      Word:{tab}a s s e r t i v e

      Misses:{tab}omn

      Play again (Y/N)?{optional: }<<N>>

      Goodbye.

  - name: two rounds, won and lost
    call: run_guessing_game('words.txt')
    variables: {MAX_MISSES: 5}
    draws: [{from: {file: words.txt}, pick: [courage, dirty]}]
    transcript: |
      Welcome to The Guessing Game!

      ==============================

      Word:{tab}_ _ _ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<a>>

      ==============================

      Word:{tab}_ _ _ _ a _ _

      Misses:{tab}

      Guess:{tab}<<b>>

      ==============================

      Word:{tab}_ _ _ _ a _ _

      Misses:{tab}b

      Guess:{tab}<<g>>

      ==============================

      Word:{tab}_ _ _ _ a g _

      Misses:{tab}b

      Guess:{tab}<<p>>

      ==============================

      Word:{tab}_ _ _ _ a g _

      Misses:{tab}bp

      Guess:{tab}<<d>>

      ==============================

      Word:{tab}_ _ _ _ a g _

      Misses:{tab}bpd

      Guess:{tab}<<c>>

      ==============================

      Word:{tab}c _ _ _ a g _

      Misses:{tab}bpd

      Guess:{tab}<<o>>

      ==============================

      Word:{tab}c o _ _ a g _

      Misses:{tab}bpd

      Guess:{tab}<<r>>

      ==============================

      Word:{tab}c o _ r a g _

      Misses:{tab}bpd

      Guess:{tab}<<u>>

      ==============================

      Word:{tab}c o u r a g _

      Misses:{tab}bpd

      Guess:{tab}<<e>>

      YOU GOT IT!

      ==============================

      Word:{tab}c o u r a g e

      Misses:{tab}bpd

      Play again (Y/N)?{optional: }<<y>>

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<p>>

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}p

      Guess:{tab}<<i>>

      ==============================

      Word:{tab}_ i _ _ _

      Misses:{tab}p

      Guess:{tab}<<t>>

      ==============================

      Word:{tab}_ i _ t _

      Misses:{tab}p

      Guess:{tab}<<n>>

      ==============================

      Word:{tab}_ i _ t _

      Misses:{tab}pn

      Guess:{tab}<<w>>

      ==============================

      Word:{tab}_ i _ t _

      Misses:{tab}pnw

      Guess:{tab}<<s>>

      ==============================

      Word:{tab}_ i _ t _

      Misses:{tab}pnws

      Guess:{tab}<<l>>

      ==============================

      Word:{tab}_ i _ t _

      Misses:{tab}pnwsl

      Guess:{tab}<<y>>

      ==============================

      Word:{tab}_ i _ t y

      Misses:{tab}pnwsl

      Guess:{tab}<<o>>

      SORRY! NO GUESSES LEFT.

      ==============================

      Word:{tab}d i r t y

      Misses:{tab}pnwslo

      Play again (Y/N)?{optional: }<<n>>

      Goodbye.

  - name: three rounds, with the file read once
    call: run_guessing_game('words.txt')
    variables: {MAX_MISSES: 5}
    draws: [{from: {file: words.txt}, pick: [small, tycoon, dirty]}]
    transcript: |
      Welcome to The Guessing Game!

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<x>>

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}x

      Guess:{tab}<<x>>

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}xx

      Guess:{tab}<<x>>

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}xxx

      Guess:{tab}<<x>>

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}xxxx

      Guess:{tab}<<x>>

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}xxxxx

      Guess:{tab}<<x>>

      SORRY! NO GUESSES LEFT.

      ==============================

      Word:{tab}s m a l l

      Misses:{tab}xxxxxx

      Play again (Y/N)?{optional: }<<>>
      Play again (Y/N)?{optional: }<<Y>>

      ==============================

      Word:{tab}_ _ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<t>>

      ==============================

      Word:{tab}t _ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<y>>

      ==============================

      Word:{tab}t y _ _ _ _

      Misses:{tab}

      Guess:{tab}<<c>>

      ==============================

      Word:{tab}t y c _ _ _

      Misses:{tab}

      Guess:{tab}<<o>>

      ==============================

      Word:{tab}t y c o o _

      Misses:{tab}

      Guess:{tab}<<n>>

      YOU GOT IT!

      ==============================

      Word:{tab}t y c o o n

      Misses:{tab}

      Play again (Y/N)?{optional: }<<y>>

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<q>>

      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}q

      Guess:{tab}<<d>>

      ==============================

      Word:{tab}d _ _ _ _

      Misses:{tab}q

      Guess:{tab}<<i>>

      ==============================

      Word:{tab}d i _ _ _

      Misses:{tab}q

      Guess:{tab}<<r>>

      ==============================

      Word:{tab}d i r _ _

      Misses:{tab}q

      Guess:{tab}<<t>>

      ==============================

      Word:{tab}d i r t _

      Misses:{tab}q

      Guess:{tab}<<y>>

      YOU GOT IT!

      ==============================

      Word:{tab}d i r t y

      Misses:{tab}q

      Play again (Y/N)?{optional: }<<no>>
      Play again (Y/N)?{optional: }<<n>>

      Goodbye.
    calls: {read_words: 1}

  - name: from the command line, with another word file
    args: [animals.txt]
    files: {animals.txt: "emu\nox\nyak\n"}
    draws: [{from: {file: animals.txt}, pick: [ox]}]
    transcript: |
      Welcome to The Guessing Game!

      ==============================

      Word:{tab}_ _

      Misses:{tab}

      Guess:{tab}<<o>>

      ==============================

      Word:{tab}o _

      Misses:{tab}

      Guess:{tab}<<x>>

      YOU GOT IT!

      ==============================

      Word:{tab}o x

      Misses:{tab}

      Play again (Y/N)?{optional: }<<n>>

      Goodbye.
    hint: main() must pass on the path that it is given on the command line.

  - name: generated games
    call: run_guessing_game('more.txt')
    variables: {MAX_MISSES: 5}
    files: {more.txt: "banana\nlevel\nmississippi\na\nonion\nsense\nanimal\nvelvet\n"}
    draws: [{from: {file: more.txt}}]
    generate:
      count: 8
      maxInputs: 48
      accept: ['(Y/N)?{optional: }']
      inputs:
        - {when: again, from: [y, Y, y, Y, y, n, maybe]}
        - {from: [a, b, e, i, l, m, n, o, p, s, t, v, A, E, I, N, S, z, '', an, '1']}
