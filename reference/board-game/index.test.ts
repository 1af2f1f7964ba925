import { expect, test } from 'vitest';
import { table } from '../testing.js';
import boardGame from './index.js';
import { createPlayer } from './player.js';

async function play(lines, rolls, files) {
  const io = table(
    lines,
    rolls.map((roll) => roll - 1),
    files,
  );
  await boardGame(io).main();
  return io;
}

test('HP is capped', () => {
  const player = createPlayer('Kim', 95);
  player.change_hp(20);
  expect(player.game_hp).toBe(100);
});

test('a trigger does not chain, and the game is saved and resumed', async () => {
  const { files } = await play(['N', 'S', 'K1m', 'Kim', 'R', 'Q', 'Y'], [2], {
    'trigger_setting.txt': '2,position 3\n5,hp -10\n',
  });
  expect(files['game_history.txt']).toBe('Kim\n100\n5\n');
  expect((await play(['Y', 'P', 'Q', 'N'], [], files)).screen).toContain('Kim\nHP: 100\nPOSITION: 5\n');
});

test('losing is checked before winning, and empties the save', async () => {
  const { screen, files } = await play(['Y', 'R'], [1], {
    'trigger_setting.txt': '30,hp -5',
    'game_history.txt': 'Kim\n5\n29',
  });
  expect(screen).toMatch(/Game over\.\n$/);
  expect(files['game_history.txt']).toBe('');
});

test('a broken save starts a new game', async () => {
  expect((await play(['Y', 'Q'], [], { 'game_history.txt': 'Kim\nmany' })).screen).toContain('There is no saved game');
});
