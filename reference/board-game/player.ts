const fullHp = 100;

export interface Player {
  name: string;
  game_hp: number;
  position: number;
  change_hp(amount: number): void;
  change_position(squares: number): void;
}

export function createPlayer(name: string, hp = fullHp, position = 0): Player {
  const player: Player = {
    name,
    game_hp: hp,
    position,
    change_hp(amount) {
      player.game_hp = Math.min(fullHp, player.game_hp + amount);
    },
    change_position(squares) {
      player.position = Math.max(0, player.position + squares);
    },
  };
  return player;
}
