import type { Io } from '../seam.js';
import type { Player } from './player.js';

const historyFile = 'game_history.txt';

/** The module `game_run`: the die, the board's triggers and the saved game. */
export function gameRun(io: Io) {
  const linesOf = (path: string): string[] => {
    try {
      return io
        .readFile(path)
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean);
    } catch {
      return [];
    }
  };
  return {
    roll_dice: (): number => io.draw(6) + 1,

    load_setting: (path: string): Map<number, string> =>
      new Map(linesOf(path).map((line) => [Number.parseInt(line, 10), line.slice(line.indexOf(',') + 1)])),

    load_history(): { $tuple: [string, number, number] } | null {
      const [name, ...numbers] = linesOf(historyFile);
      const [hp = Number.NaN, position = Number.NaN] = numbers.map(Number);
      return name && Number.isInteger(hp) && Number.isInteger(position) ? { $tuple: [name, hp, position] } : null;
    },

    save_history: ({ name, game_hp, position }: Player): void =>
      io.writeFile(historyFile, `${name}\n${game_hp}\n${position}\n`),

    clean_history: (): void => io.writeFile(historyFile, ''),
  };
}
