import type { Io } from '../seam.js';
import { drawFrom, readList } from './lists.js';
import { PrefixTree } from './prefix-tree.js';

const askWord = async (io: Io): Promise<string> => (await io.ask('Word: ')).trim().toLowerCase();
const lettersOf = (word: string): string => [...word].sort().join('');

export async function scrabble(io: Io): Promise<void> {
  const words = readList(io, 'scrabble');
  let mode = '';
  while (mode !== '1' && mode !== '2') mode = (await io.ask('1 for anagrams, 2 for prefixes: ')).trim();
  await (mode === '1' ? anagrams : prefixes)(io, words, new PrefixTree(words));
}

async function anagrams(io: Io, words: string[], tree: PrefixTree): Promise<void> {
  let count = '';
  while (!/^[1-9]\d*$/.test(count)) count = (await io.ask('How many words? ')).trim();
  for (let round = 0; round < Number(count); round++) {
    const word = drawFrom(io, words);
    const left = [...word];
    io.print(`Scrambled: ${[...word].flatMap(() => left.splice(io.draw(left.length), 1)).join('')}\n`);
    const isRight = (guess: string): boolean => tree.has(guess) && lettersOf(guess) === lettersOf(word);
    while (!isRight(await askWord(io))) io.print('Not that one.\n');
    io.print('Bingo!\n');
  }
}

async function prefixes(io: Io, words: string[], tree: PrefixTree): Promise<void> {
  const prefix = drawFrom(io, words).slice(0, 2);
  const left = new Set(tree.startingWith(prefix));
  io.print(`Listed words that begin with "${prefix}": ${left.size}. Find them all.\n`);
  while (left.size > 0) {
    const guess = await askWord(io);
    if (left.delete(guess)) io.print(`Yes, ${guess}. ${left.size} to go.\n`);
    else if (!tree.has(guess)) io.print('That is not in the list.\n');
    else if (guess.startsWith(prefix)) io.print('You have that one already.\n');
    else if ((await io.ask('That begins otherwise. 1 for a hint, 0 for none: ')).trim() === '1')
      io.print(`Try ${[...left][0]?.slice(0, 3)}...\n`);
  }
  io.print('You found them all.\n');
}
