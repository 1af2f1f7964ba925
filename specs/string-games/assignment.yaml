format: 1
title: String Games
programs:
  - language: c
    main: Makefile
    build: make
    run: ./game
reference:
  module: reference.mjs
starter: starter
slipCost: 1
play:
  files: play
  args: [dictionary.txt]
defaults:
  ignore: [case, trailing-space, colour, clear-screen]
  files:
    words/easy.txt: "bird\nlamp\nwolf\nlevel\npiano\nrobot\n"
    words/medium.txt: "banana\ngarden\ndolphin\nkitchen\nelephant\n"
    words/hard.txt: "basketball\nlighthouse\nstrawberry\ntemperature\n"
    words/scrabble.txt: "19\napple\nbridge\ncandle\ndolphin\nforest\nfreeze\nfrozen\ngarden\nisland\njungle\nkitchen\nlemon\n\
      silver\nstar\nstart\nstone\nstudy\nwindow\nzebra\n"
    words/5_letter.txt: "103\nabout\nafter\nalert\nallow\namber\napple\napply\narray\naside\nbacon\nbeard\nberry\nblaze\nboost\n\
      bread\nbrown\ncamel\nchain\ncheck\nchill\ncliff\nclose\ncoach\ncraft\ncrane\ncrown\ndepth\ndrama\neager\n\
      eerie\nelder\nerror\nfaith\nfield\nfleet\nflute\nfront\ngeese\nglass\ngrant\ngroup\nheart\nhotel\nhouse\n\
      input\njudge\nlater\nlemon\nlevel\nllama\nlodge\nmagic\nmelon\nmoral\nnerve\nnight\nnurse\nopera\notter\n\
      owner\npause\npiano\nplane\npound\npress\nproud\nquick\nquiet\nradar\nranch\nreact\nrefer\nroast\nsalad\n\
      sense\nshark\nsheep\nshine\nsince\nsmall\nsolve\nspeed\nstage\nsteel\nstove\nswing\nteeth\ntheme\nthree\n\
      throw\ntooth\ntotal\ntower\ntrace\ntrend\ntruth\nupper\nvisit\nwhale\nwhole\nworld\nwrite\nzebra\n"
