format: 1
step: player
title: The Player class
points: 15
cases:
  - name: a new player
    call: player = game_setting.Player('Robin')
    turns: []
    after: {player.name: Robin, player.game_hp: 100, player.position: 0}

  - name: a player with HP and a position
    call: player = game_setting.Player('Kim', 45, 12)
    turns: []
    after: {player.name: Kim, player.game_hp: 45, player.position: 12}

  - name: HP goes down and up
    call: |
      player = game_setting.Player('Kim', 50, 4)
      player.change_hp(-30)
      player.change_hp(5)
    turns: []
    after: {player.game_hp: 25, player.position: 4}

  - name: the position goes on and back
    call: |
      player = game_setting.Player('Kim', 50, 4)
      player.change_position(9)
      player.change_position(-2)
    turns: []
    after: {player.game_hp: 50, player.position: 11}
