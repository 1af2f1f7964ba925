format: 1
step: A
title: Write wet_days, wettest and cap
points: 10
cases:
  - name: a day is wet from the threshold on
    call: wet_days([0, 5, 9, 4], 4)
    variables: { threshold: 5 }
    returns: 2
  - name: a dry spell has no wet day
    call: wet_days([0, 0], 2)
    returns: 0
  - name: the wettest day comes back through a pointer
    call: |
      day = -1
      wettest([3, 9, 4], 3, day)
    after: { day: 1 }
  - name: cap changes the array
    call: |
      rain = [20, 300]
      cap(rain, 2)
    after: { rain: [20, 250] }
