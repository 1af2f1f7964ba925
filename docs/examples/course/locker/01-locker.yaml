format: 1
step: A
title: A locker with limited room
points: 10
cases:
  - name: it fills up, and then refuses more
    stages:
      - { call: "locker = Locker(2)", after: { locker.free: 2 } }
      - { call: "locker.put('coat')", after: { locker.free: 1 } }
      - { call: "locker.put('bag')", after: { locker.free: 0 } }
      - { call: "locker.put('hat')", raises: { error: RangeError, message: "no room for {any}" } }
      - { call: str(locker), returns: "coat, bag" }
  - name: its room cannot be negative
    call: Locker(-1)
    raises: RangeError
