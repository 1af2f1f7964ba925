import type { Io } from '../seam.js';
import { hangman } from './hangman.js';
import { buildLists } from './lists.js';
import { scrabble } from './scrabble.js';
import { wordle } from './wordle.js';

const games = new Map(Object.entries({ HANGMAN: hangman, WORDLE: wordle, SCRABBLE: scrabble }));

export default function stringGames(io: Io) {
  /** Given a dictionary, it first builds the word lists from that. */
  async function main([dictionary]: string[]): Promise<void> {
    for (const [path, text] of Object.entries(dictionary ? buildLists(io.readFile(dictionary)) : {}))
      io.writeFile(path, text);
    for (;;) {
      const choice = (await io.ask('\nHANGMAN, WORDLE, SCRABBLE or EXIT? ')).trim().toUpperCase();
      if (choice === 'EXIT') return;
      await games.get(choice)?.(io);
    }
  }

  return { main };
}
