format: 1
step: A
title: Write the class Lift
points: 10
cases:
  - name: it goes to a floor
    call: |
      lift = Lift(5)
      lift.go(3)
      str(lift)
    returns: floor 3 of 5
  - name: it stays where it is when the floor does not exist
    stages:
      - { call: lift = Lift(5) }
      - { call: lift.go(6), raises: out_of_range }
      - { call: lift.floor(), returns: 0 }
