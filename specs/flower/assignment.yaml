format: 1
title: Flower
programs:
  - language: javascript
    main: flower.js
reference:
  module: reference.mjs
starter: starter
slipCost: 1
followThrough: true
defaults:
  ignore: [case, trailing-space, colour, clear-screen]
