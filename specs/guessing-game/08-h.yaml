format: 1
step: H
title: Ask whether to play again
points: 8
cases:
  - name: a small n
    call: is_game_complete()
    transcript: |
      Play again (Y/N)?{optional: }<<n>>
    returns: true

  - name: a capital N
    call: is_game_complete()
    transcript: |
      Play again (Y/N)?{optional: }<<N>>
    returns: true

  - name: a capital Y
    call: is_game_complete()
    transcript: |
      Play again (Y/N)?{optional: }<<Y>>
    returns: false

  - name: two bad answers, then a small y
    call: is_game_complete()
    transcript: |
      Play again (Y/N)?{optional: }<<x>>
      Play again (Y/N)?{optional: }<<8>>
      Play again (Y/N)?{optional: }<<y>>
    returns: false

  - name: an empty line is refused
    call: is_game_complete()
    transcript: |
      Play again (Y/N)?{optional: }<<>>
      Play again (Y/N)?{optional: }<<n>>
    returns: true

  - name: whole words are refused
    call: is_game_complete()
    transcript: |
      Play again (Y/N)?{optional: }<<yes>>
      Play again (Y/N)?{optional: }<<no>>
      Play again (Y/N)?{optional: }<<yn>>
      Play again (Y/N)?{optional: }<<N>>
    returns: true

  - name: a symbol is refused
    call: is_game_complete()
    transcript: |
      Play again (Y/N)?{optional: }<<?>>
      Play again (Y/N)?{optional: }<<Y>>
    returns: false

  - name: a long run of bad answers
    call: is_game_complete()
    transcript: |
      Play again (Y/N)?{optional: }<<abc>>
      Play again (Y/N)?{optional: }<<ny>>
      Play again (Y/N)?{optional: }<<0>>
      Play again (Y/N)?{optional: }<</>>
      Play again (Y/N)?{optional: }<<n>>
    returns: true
