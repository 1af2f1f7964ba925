import { expect, test } from 'vitest';
import { table } from '../testing.js';
import { picture, words } from './data.js';
import flower from './index.js';

test('there are 64 animals, and each miss takes one petal', () => {
  expect(new Set(words).size).toBe(64);
  expect(Array.from({ length: 9 }, (_, misses) => picture(misses).split('#').length - 1)).toEqual([
    8, 7, 6, 5, 4, 3, 2, 1, 0,
  ]);
  expect(picture(3)).toBe('    # #\n    O #\n    # #\n    |  \n    |  \n');
});

test('a bad guess costs nothing', async () => {
  const game = flower(table(['ab', '4', 'a', 'Z']));
  Object.assign(game, { secretWord: 'ant', correctLetters: ['a'] });
  await game.processGuess();
  expect([game.correctLetters, game.missedLetters]).toEqual([['a'], ['z']]);
});

test('the eighth miss loses, and the next game starts afresh', async () => {
  const io = table([...'bcdefghi', 'yes', ...'zebra', 'no'], [0, 63]);
  await flower(io).main();
  expect(io.screen).toMatch(
    /b c d e f g h i\n.*\n.*The word was ant[\s\S]*Missed letters: \nSecret Word: _ _ _ _ _\n[\s\S]*Goodbye/,
  );
});
