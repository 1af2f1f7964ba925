format: 1
step: A
title: The class Kettle
points: 2
cases:
  - name: a kettle must hold something
    call: Kettle(litres=0)
    raises: ValueError
  - name: pouring until too little is left
    stages:
      - { call: k = Kettle(litres=1.0), after: { k.litres: 1.0 } }
      - { call: "k.pour('tea', 0.3)", returns: { $near: 0.7, within: 0.001 } }
      - { call: "k.pour('soup', 0.6)", after: { k.drinks: { $set: [soup, tea] } } }
      - call: k.pour('cocoa', 0.5)
        raises: { error: ValueError, message: 'too little {any}' }
      - { call: str(k), returns: 0.1 litres left }
