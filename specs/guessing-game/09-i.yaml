format: 1
step: I
title: Play one round
points: 12
# The pattern that begins each transcript lets a greeting pass, but not the secret word.
# The one that ends it lets anything follow the round, but not its outcome again.
defaults:
  variables: {MAX_MISSES: 5}
  files:
    words.txt: |
      tycoon
      small
      assertive
      courage
      dirty
cases:
  - name: a round that is won
    call: run_guessing_game('words.txt')
    draws: [{from: {file: words.txt}, pick: [assertive]}]
    ending: any
    transcript: |-
      {pattern:(?:(?!=|.*assertive).*\n)*}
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

      {pattern:(?![\s\S]*(?:YOU GOT IT|NO GUESSES LEFT))}

  - name: a round that is lost
    call: run_guessing_game('words.txt')
    draws: [{from: {file: words.txt}, pick: [courage]}]
    ending: any
    transcript: |-
      {pattern:(?:(?!=|.*courage).*\n)*}
      ==============================

      Word:{tab}_ _ _ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<c>>

      ==============================

      Word:{tab}c _ _ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<m>>

      ==============================

      Word:{tab}c _ _ _ _ _ _

      Misses:{tab}m

      Guess:{tab}<<l>>

      ==============================

      Word:{tab}c _ _ _ _ _ _

      Misses:{tab}ml

      Guess:{tab}<<p>>

      ==============================

      Word:{tab}c _ _ _ _ _ _

      Misses:{tab}mlp

      Guess:{tab}<<r>>

      ==============================

      Word:{tab}c _ _ r _ _ _

      Misses:{tab}mlp

      Guess:{tab}<<n>>

      ==============================

      Word:{tab}c _ _ r _ _ _

      Misses:{tab}mlpn

      Guess:{tab}<<k>>

      ==============================

      Word:{tab}c _ _ r _ _ _

      Misses:{tab}mlpnk

      Guess:{tab}<<h>>

      SORRY! NO GUESSES LEFT.

      ==============================

      Word:{tab}c o u r a g e

      Misses:{tab}mlpnkh

      {pattern:(?![\s\S]*(?:YOU GOT IT|NO GUESSES LEFT))}

  - name: the first word, with bad guesses and capitals
    call: run_guessing_game('words.txt')
    draws: [{from: {file: words.txt}, pick: [tycoon]}]
    ending: any
    transcript: |-
      {pattern:(?:(?!=|.*tycoon).*\n)*}
      ==============================

      Word:{tab}_ _ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<T>>

      ==============================

      Word:{tab}t _ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<>>
      Guess:{tab}<<yc>>
      Guess:{tab}<<4>>
      Guess:{tab}<<y>>

      ==============================

      Word:{tab}t y _ _ _ _

      Misses:{tab}

      Guess:{tab}<<c>>

      ==============================

      Word:{tab}t y c _ _ _

      Misses:{tab}

      Guess:{tab}<<O>>

      ==============================

      Word:{tab}t y c o o _

      Misses:{tab}

      Guess:{tab}<<n>>

      YOU GOT IT!

      ==============================

      Word:{tab}t y c o o n

      Misses:{tab}

      {pattern:(?![\s\S]*(?:YOU GOT IT|NO GUESSES LEFT))}

  - name: the last word, won after the last miss allowed
    call: run_guessing_game('words.txt')
    draws: [{from: {file: words.txt}, pick: [dirty]}]
    ending: any
    transcript: |-
      {pattern:(?:(?!=|.*dirty).*\n)*}
      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<d>>

      ==============================

      Word:{tab}d _ _ _ _

      Misses:{tab}

      Guess:{tab}<<a>>

      ==============================

      Word:{tab}d _ _ _ _

      Misses:{tab}a

      Guess:{tab}<<b>>

      ==============================

      Word:{tab}d _ _ _ _

      Misses:{tab}ab

      Guess:{tab}<<c>>

      ==============================

      Word:{tab}d _ _ _ _

      Misses:{tab}abc

      Guess:{tab}<<e>>

      ==============================

      Word:{tab}d _ _ _ _

      Misses:{tab}abce

      Guess:{tab}<<f>>

      ==============================

      Word:{tab}d _ _ _ _

      Misses:{tab}abcef

      Guess:{tab}<<i>>

      ==============================

      Word:{tab}d i _ _ _

      Misses:{tab}abcef

      Guess:{tab}<<r>>

      ==============================

      Word:{tab}d i r _ _

      Misses:{tab}abcef

      Guess:{tab}<<t>>

      ==============================

      Word:{tab}d i r t _

      Misses:{tab}abcef

      Guess:{tab}<<y>>

      YOU GOT IT!

      ==============================

      Word:{tab}d i r t y

      Misses:{tab}abcef

      {pattern:(?![\s\S]*(?:YOU GOT IT|NO GUESSES LEFT))}

  - name: repeated misses count, and repeated hits are free
    call: run_guessing_game('words.txt')
    variables: {MAX_MISSES: 2}
    draws: [{from: {file: words.txt}, pick: [small]}]
    ending: any
    transcript: |-
      {pattern:(?:(?!=|.*small).*\n)*}
      ==============================

      Word:{tab}_ _ _ _ _

      Misses:{tab}

      Guess:{tab}<<l>>

      ==============================

      Word:{tab}_ _ _ l l

      Misses:{tab}

      Guess:{tab}<<l>>

      ==============================

      Word:{tab}_ _ _ l l

      Misses:{tab}

      Guess:{tab}<<z>>

      ==============================

      Word:{tab}_ _ _ l l

      Misses:{tab}z

      Guess:{tab}<<z>>

      ==============================

      Word:{tab}_ _ _ l l

      Misses:{tab}zz

      Guess:{tab}<<l>>

      ==============================

      Word:{tab}_ _ _ l l

      Misses:{tab}zz

      Guess:{tab}<<z>>

      SORRY! NO GUESSES LEFT.

      ==============================

      Word:{tab}s m a l l

      Misses:{tab}zzz

      {pattern:(?![\s\S]*(?:YOU GOT IT|NO GUESSES LEFT))}
