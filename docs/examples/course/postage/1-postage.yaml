format: 1
step: A
title: The price of a letter
program: postage
points: 2
cases:
  - { name: 100 grams cost 2, call: price(100), returns: 2 }
  - { name: anything heavier costs 5, call: price(101), returns: 5 }
