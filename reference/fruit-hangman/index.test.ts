import { expect, test } from 'vitest';
import { table } from '../testing.js';
import fruitHangman, { gallows, mask } from './index.js';

test('every copy of a letter is revealed', () => {
  expect(mask('BANANA', new Set('A'))).toBe('_A_A_A');
});

test('the last gallows has the whole figure', () => {
  expect(gallows(7)).toBe('  _______\n  |   |\n  |   o\n  |  \\|/\n  |   /\\\n  |\n  |\n__|__\n');
});

test('bad input is free, and the seventh miss ends the game with no mask', async () => {
  const io = table(['', 'ab', '1', ...'zzzzzzz']);
  await fruitHangman(io).main();
  expect(io.screen.match(/\d(?= guess\(es\))/g).join('')).toBe('6543210');
  expect(io.screen).toMatch(/remaining!\nYou lost!\n$/);
});

test('a win in either case of letters', async () => {
  const io = table([...'pEaR'], [2]);
  await fruitHangman(io).main();
  expect(io.screen).toMatch(/PEAR\n\nYou found the word! You won!\n$/);
});
