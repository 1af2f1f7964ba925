import type { Io } from '../seam.js';
import { drawFrom, readList } from './lists.js';

const alphabet = [...'abcdefghijklmnopqrstuvwxyz'];
const mostMisses = 5;

export async function hangman(io: Io): Promise<void> {
  let level = '';
  while (!['easy', 'medium', 'hard'].includes(level))
    level = (await io.ask('EASY, MEDIUM or HARD? ')).trim().toLowerCase();
  const word = drawFrom(io, readList(io, level));
  const used = new Set([word[0], word.at(-1)]);
  for (let misses = 0; misses < mostMisses; ) {
    const mask = [...word].map((letter) => (used.has(letter) ? letter : '_'));
    if (!mask.includes('_')) return io.print(`Congrats, it is ${word}!\n`);
    io.print(
      `\n${mask.join(' ')}    (${misses} of ${mostMisses} misses)\n${alphabet.map((letter) => (used.has(letter) ? '*' : letter)).join(' ')}\n`,
    );
    const guess = (await io.ask('Letter: ')).trim().toLowerCase();
    if (!alphabet.includes(guess) || used.has(guess)) io.print('Type one letter that is not used yet.\n');
    else if (!word.includes(guess)) misses++;
    used.add(guess);
  }
  io.print(`You lost. The word was ${word}.\n`);
}
