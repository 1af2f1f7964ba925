import type { Io } from '../seam.js';
import { createPlayer, type Player } from './player.js';
import { gameRun } from './storage.js';

const goal = 30;
const help = `Reach square ${goal} before your HP runs out. Some squares change your HP or move you.
R rolls the die, P shows your status, H shows this help, and Q quits.\n`;

export default function boardGame(io: Io) {
  const run = gameRun(io);

  async function askUntil(prompt: string, valid: RegExp): Promise<string> {
    for (;;) {
      const answer = await io.ask(prompt);
      if (valid.test(answer)) return answer;
    }
  }

  async function choosePlayer(): Promise<Player | undefined> {
    if ((await io.ask('Continue a saved game? (Y for yes) ')) === 'Y') {
      const saved = run.load_history();
      if (saved) return createPlayer(...saved.$tuple);
      io.print('There is no saved game, so this is a new one.\n');
    }
    run.clean_history();
    if (/q/i.test(await askUntil('S to start, Q to quit: ', /^[SQ]$/i))) return undefined;
    return createPlayer(await askUntil('Your name, in letters: ', /^\p{L}+$/u));
  }

  function move(player: Player, triggers: Map<number, string>): void {
    const roll = run.roll_dice();
    player.change_position(roll);
    io.print(`You roll ${roll}, and land on square ${player.position}.\n`);
    const [kind, amount] = triggers.get(player.position)?.split(' ') ?? [];
    if (kind === 'hp') player.change_hp(Number(amount));
    else if (kind === 'position') player.change_position(Number(amount));
    if (kind) io.print(`This square changes your ${kind} by ${amount}.\n`);
  }

  async function main(): Promise<void> {
    io.print(help);
    const triggers = run.load_setting('trigger_setting.txt');
    const player = await choosePlayer();
    if (!player) return;
    while (player.game_hp > 0 && player.position < goal) {
      const command = (await askUntil('R, P, H or Q: ', /^[RPHQ]$/i)).toUpperCase();
      if (command === 'R') move(player, triggers);
      else if (command === 'P') io.print(`${player.name}\nHP: ${player.game_hp}\nPOSITION: ${player.position}\n`);
      else if (command === 'H') io.print(help);
      else {
        if ((await io.ask('Save the game? (Y for yes) ')) === 'Y') run.save_history(player);
        return;
      }
    }
    io.print(player.game_hp <= 0 ? 'Your HP has run out. Game over.\n' : 'Congratulations, you win!\n');
    run.clean_history();
  }

  return { main, game_run: run, game_setting: { Player: createPlayer } };
}
