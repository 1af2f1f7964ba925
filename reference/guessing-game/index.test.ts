import fc from 'fast-check';
import { expect, test } from 'vitest';
import { table } from '../testing.js';
import guessingGame from './index.js';

const seeded = { seed: 1 };
const letter = fc.constantFrom(...'abcdefghij');
const word = fc.string({ unit: letter, minLength: 1, maxLength: 10 });
const game = guessingGame(table());

test('the pure functions', () => {
  expect(game.blank_chars('ox')).toEqual(['_', '_']);
  expect(game.space_chars(['h', '_', 'p'])).toBe('h _ p');
  expect(['p', 'q', 'pp', ''].map((guess) => game.check_guess('happiness', guess))).toEqual([[2, 3], [], [], []]);
});

test('both prompts ask again until the answer is valid', async () => {
  const io = table(['', 'ab', '7', 'F', 'yes', 'Y', 'n']);
  const { get_guess, is_game_complete } = guessingGame(io);
  expect([await get_guess(), await is_game_complete(), await is_game_complete()]).toEqual(['f', false, true]);
  expect(io.screen).toMatch(/^(Guess:\t.*\n){4}(Play again \(Y\/N\)\? .*\n){3}$/);
});

test('a round is lost only when the misses exceed the limit', () => {
  const io = table();
  const limited = Object.assign(guessingGame(io), { MAX_MISSES: 1 });
  expect([limited.is_round_complete(['_'], ['x']), limited.is_round_complete(['_'], ['x', 'x'])]).toEqual([
    false,
    true,
  ]);
  expect(io.screen).toBe('\nSORRY! NO GUESSES LEFT.\n');
});

test('words are read with or without a last newline, and any can be drawn', () => {
  const { read_words, get_word } = guessingGame(table([], [1], { a: 'ox\nemu\n', b: 'ox\nemu' }));
  expect([read_words('a'), read_words('b'), get_word(['ox', 'emu'])]).toEqual([['ox', 'emu'], ['ox', 'emu'], 'emu']);
});

test('a whole game prints exactly this', async () => {
  const io = table(['x', 'a', 'n'], [], { words: 'a' });
  await guessingGame(io).main(['words']);
  const state = (mask, misses) => `\n${'='.repeat(30)}\n\nWord:\t${mask}\n\nMisses:\t${misses}\n\n`;
  expect(io.screen).toBe(
    `Welcome to The Guessing Game!\n${state('_', '')}Guess:\tx\n${state('_', 'x')}Guess:\ta\n\nYOU GOT IT!\n${state('a', 'x')}Play again (Y/N)? n\n\nGoodbye.\n`,
  );
});

test.each([
  [{}, 'The provided file location is not valid. Please enter a valid path to a file.\n'],
  [{ words: '\n' }, expect.stringContaining('has no words')],
  [{ words: 'ice cream' }, expect.stringContaining('"ice cream"')],
])('a word file of %j gets a message and no game', async (files, message) => {
  const io = table([], [], files);
  await guessingGame(io).main(['words']);
  expect(io.screen).toEqual(message);
});

test('after any guesses, the state shows the hits in place and the misses in order', () => {
  const holds = (secret, guesses) => {
    const [chars, misses] = [game.blank_chars(secret), []];
    for (const guess of guesses) game.update_state(chars, misses, guess, game.check_guess(secret, guess));
    expect(chars.join('')).toBe(secret.replace(/./g, (char) => (guesses.includes(char) ? char : '_')));
    expect(misses).toEqual(guesses.filter((guess) => !secret.includes(guess)));
  };
  fc.assert(fc.property(word, fc.array(letter), holds), seeded);
});

test('any word is won by its own letters', async () => {
  const wins = async (secret) => {
    const io = table([...new Set(secret), 'n'], [], { words: secret });
    await guessingGame(io).main(['words']);
    expect(io.screen.match(/YOU GOT IT|SORRY/g)).toEqual(['YOU GOT IT']);
  };
  await fc.assert(fc.asyncProperty(word, wins), seeded);
});
