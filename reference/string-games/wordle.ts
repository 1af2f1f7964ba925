import type { Io } from '../seam.js';
import { contains, drawFrom, readList } from './lists.js';

const tries = 6;

/** A letter of the secret is matched once: by a guess in its place if there is one, else by the first elsewhere. */
export function score(guess: string, secret: string): string {
  const spare = [...secret].filter((letter, place) => letter !== guess[place]);
  const digit = (letter: string, place: number): number => {
    if (letter === secret[place]) return 2;
    return spare.includes(letter) ? spare.splice(spare.indexOf(letter), 1).length : 0;
  };
  return [...guess].map(digit).join('');
}

export async function wordle(io: Io): Promise<void> {
  const words = readList(io, '5_letter');
  const secret = drawFrom(io, words);
  io.print(`Find the five-letter word in ${tries} tries. 2 is the right place, 1 is elsewhere, 0 is absent.\n`);
  for (let used = 0; used < tries; ) {
    const guess = (await io.ask(`Try ${used + 1}: `)).trim().toLowerCase();
    if (!/^[a-z]{5}$/.test(guess)) io.print('A guess is five letters.\n');
    else if (!contains(words, guess)) io.print('That is not in the list.\n');
    else {
      io.print(`       ${score(guess, secret)}\n`);
      if (guess === secret) return io.print('Congrats!\n');
      used++;
    }
  }
  io.print(`The word was ${secret}.\n`);
}
