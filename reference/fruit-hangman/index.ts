import type { Io } from '../seam.js';

const words = ['GRAPES', 'ORANGE', 'PEAR', 'MELON', 'MANGO', 'PEACH'];

/** What stands to the right of the pole, on the three lines below the rope, after each miss. */
const figures = [
  ['', '', ''],
  ['   o', '', ''],
  ['   o', '   |', ''],
  ['   o', '  \\|', ''],
  ['   o', '  \\|/', ''],
  ['   o', '  \\|/', '  /'],
  ['   o', '  \\|/', '   /\\'],
];

export function gallows(misses: number): string {
  const pole = ['   |', ...(figures[misses - 1] ?? []), '', ''].map((part) => `  |${part}`);
  return ['  _______', ...pole, '__|__', ''].join('\n');
}

export function mask(word: string, found: Set<string>): string {
  return [...word].map((letter) => (found.has(letter) ? letter : '_')).join('');
}

export default function fruitHangman(io: Io) {
  async function askLetter(): Promise<string> {
    for (;;) {
      const typed = await io.ask('Please guess a letter: ');
      if (/^[a-z]$/i.test(typed)) return typed.toUpperCase();
    }
  }

  async function main(): Promise<void> {
    const word = words[io.draw(words.length)] as string;
    const found = new Set<string>();
    io.print(`Welcome to a game of Hangman!\nYou have ${figures.length} guesses before you lose!\n\nYour word:\n`);
    for (let misses = 0; ; ) {
      io.print(`${mask(word, found)}\n\n`);
      if (mask(word, found) === word) return io.print('You found the word! You won!\n');
      const letter = await askLetter();
      if (word.includes(letter)) found.add(letter);
      else
        io.print(`${gallows(++misses)}\nIncorrect guess! You have ${figures.length - misses} guess(es) remaining!\n`);
      if (misses === figures.length) return io.print('You lost!\n');
    }
  }

  return { main };
}
