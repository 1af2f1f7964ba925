format: 1
step: helpers
title: The functions of game_run
points: 20
cases:
  - name: roll_dice gives 1 to 6
    call: game_run.roll_dice()
    turns: []
    outcomes: [1, 2, 3, 4, 5, 6]

  - name: load_setting reads the file that it is given
    files: {other.txt: "3,hp -10\n10,position 8\n25,position -4\n"}
    call: game_run.load_setting('other.txt')
    turns: []
    returns: {3: hp -10, 10: position 8, 25: position -4}

  - name: load_history gives the saved game
    files: {game_history.txt: "Robin\n85\n12\n"}
    call: game_run.load_history()
    turns: []
    returns: {$oneOf: [{$tuple: [Robin, 85, 12]}, [Robin, 85, 12]]}

  - name: load_history with an empty save
    call: game_run.load_history()
    turns: []
    returns: &empty {$oneOf: [null, false, 0, '', [], {$tuple: []}, {}]}

  - name: load_history with no save
    files: {game_history.txt: null}
    call: game_run.load_history()
    turns: []
    returns: *empty

  - name: clean_history empties the save
    files: {game_history.txt: "Robin\n85\n12\n"}
    call: game_run.clean_history()
    turns: []
    filesAfter: {game_history.txt: ''}
