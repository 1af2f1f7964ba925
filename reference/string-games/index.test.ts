import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { table } from '../testing.js';
import stringGames from './index.js';
import { buildLists, contains } from './lists.js';
import { PrefixTree } from './prefix-tree.js';
import { score } from './wordle.js';

const seeded = { seed: 1 };
const word = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'abc'), minLength, maxLength });

test('the lists are built by length, sorted, and counted where they must be', () => {
  expect(buildLists("Zebra cat lamp apple lamp don't garden lighthouse")).toEqual({
    'words/easy.txt': 'lamp\napple\nzebra\n',
    'words/medium.txt': 'garden\n',
    'words/hard.txt': 'lighthouse\n',
    'words/5_letter.txt': '2\napple\nzebra\n',
    'words/scrabble.txt': '4\napple\ngarden\nlamp\nzebra\n',
  });
});

test('the bundled dictionary gives lists of a playable size', () => {
  const sizes = Object.values(buildLists(readFileSync('specs/string-games/play/dictionary.txt', 'utf8'))).map(
    (list) => list.split('\n').length,
  );
  expect(Math.min(...sizes)).toBeGreaterThan(40);
  expect(sizes[3]).toBeGreaterThan(500);
});

test('Wordle marks each letter of the secret at most once', () => {
  expect([score('three', 'close'), score('eerie', 'level'), score('llama', 'level')]).toEqual([
    '00002',
    '12000',
    '21000',
  ]);
  const holds = (guess, secret) => {
    for (const letter of 'abc') {
      const marked = [...guess].filter((char, place) => char === letter && score(guess, secret)[place] !== '0');
      expect(marked.length).toBe(Math.min(guess.split(letter).length, secret.split(letter).length) - 1);
    }
  };
  fc.assert(fc.property(word(5, 5), word(5, 5), holds), seeded);
});

test('the binary search and the prefix tree agree with a plain search', () => {
  const holds = (words, sought) => {
    words.sort();
    const tree = new PrefixTree(words);
    expect([contains(words, sought), tree.has(sought)]).toEqual([words.includes(sought), words.includes(sought)]);
    expect(tree.startingWith(sought)).toEqual(words.filter((other) => other.startsWith(sought)));
  };
  fc.assert(fc.property(fc.uniqueArray(word(1, 4)), word(1, 3), holds), seeded);
});

test('each game is played to its end, and the menu comes back', async () => {
  const lines = [
    'HANGMAN',
    'EASY',
    'p',
    'l',
    'WORDLE',
    'zzzzz',
    'apple',
    'SCRABBLE',
    '1',
    '1',
    'apple',
    'SCRABBLE',
    '2',
    'apple',
    'apple',
    'zebra',
    '1',
    'apples',
    'EXIT',
  ];
  const io = table(lines, [], { dictionary: 'apple apples zebra' });
  await stringGames(io).main(['dictionary']);
  expect(io.screen).toMatch(
    /a _ _ _ e[\s\S]*Congrats[\s\S]*not in the list[\s\S]*22222[\s\S]*Bingo[\s\S]*"ap": 2[\s\S]*already[\s\S]*Try app\.[\s\S]*found them all/,
  );
});
