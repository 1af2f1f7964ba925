format: 1
step: C
title: Ask for a guess
points: 8
cases:
  - name: a small letter
    call: get_guess()
    transcript: |
      Guess:{tab}<<a>>
    returns: a

  - name: a capital is returned small
    call: get_guess()
    transcript: |
      Guess:{tab}<<Z>>
    returns: z

  - name: asks again until one letter is typed
    call: get_guess()
    transcript: |
      Guess:{tab}<<ABC>>
      Guess:{tab}<<hello>>
      Guess:{tab}<<*>>
      Guess:{tab}<<F>>
    returns: f

  - name: an empty line is refused
    call: get_guess()
    transcript: |
      Guess:{tab}<<>>
      Guess:{tab}<<z>>
    returns: z

  - name: several letters are refused
    call: get_guess()
    transcript: |
      Guess:{tab}<<abc>>
      Guess:{tab}<<ab>>
      Guess:{tab}<<A>>
    returns: a

  - name: a digit is refused
    call: get_guess()
    transcript: |
      Guess:{tab}<<7>>
      Guess:{tab}<<m>>
    returns: m

  - name: symbols next to the alphabet are refused
    call: get_guess()
    transcript: |
      Guess:{tab}<<_>>
      Guess:{tab}<<@>>
      Guess:{tab}<<[>>
      Guess:{tab}<<`>>
      Guess:{tab}<<{>>
      Guess:{tab}<< >>
      Guess:{tab}<<q>>
    returns: q
