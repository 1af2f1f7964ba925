import type { Io } from '../seam.js';
import { mostMisses, picture, words } from './data.js';

export default function flower(io: Io) {
  const game = {
    missedLetters: [] as string[],
    correctLetters: [] as string[],
    secretWord: '',
    running: false,

    printGreeting: (): void => io.print('Flower, by stepgrade. Name the animal before the last petal falls.\n\n'),

    getRandomWord: (): string => words[io.draw(words.length)] as string,

    setupGame(): void {
      Object.assign(game, { missedLetters: [], correctLetters: [], secretWord: game.getRandomWord(), running: true });
    },

    printMissedLetters: (): void => io.print(`Missed letters: ${game.missedLetters.join(' ')}\n`),

    printCorrectLetters(): void {
      io.print(
        `Secret Word: ${[...game.secretWord].map((letter) => (game.correctLetters.includes(letter) ? letter : '_')).join(' ')}\n`,
      );
    },

    printBoard(): void {
      io.print(`${picture(game.missedLetters.length)}\n`);
      game.printMissedLetters();
      game.printCorrectLetters();
    },

    async getGuess(alreadyGuessed: string[]): Promise<string> {
      for (;;) {
        const guess = (await io.ask('Your letter: ')).toLowerCase();
        if (guess.length !== 1) io.print('Type exactly one letter.\n');
        else if (alreadyGuessed.includes(guess)) io.print('You have tried that one.\n');
        else if (/[a-z]/.test(guess)) return guess;
        else io.print('Only the letters a to z count.\n');
      }
    },

    async processGuess(): Promise<void> {
      const guess = await game.getGuess([...game.missedLetters, ...game.correctLetters]);
      (game.secretWord.includes(guess) ? game.correctLetters : game.missedLetters).push(guess);
    },

    async checkWinLose(): Promise<void> {
      if ([...game.secretWord].every((letter) => game.correctLetters.includes(letter)))
        io.print(`Yes, ${game.secretWord}! Well done.\n`);
      else if (game.missedLetters.length < mostMisses) return;
      else {
        game.printBoard();
        io.print(`No guesses are left. The word was ${game.secretWord}.\n`);
      }
      await game.processGameOver();
    },

    async processGameOver(): Promise<void> {
      if (/^y/i.test(await io.ask('Another word? (yes or no) '))) return game.setupGame();
      game.running = false;
      io.print('Goodbye.\n');
    },

    async run(): Promise<void> {
      game.printGreeting();
      game.setupGame();
      while (game.running) {
        game.printBoard();
        await game.processGuess();
        await game.checkWinLose();
      }
    },

    main: (): Promise<void> => game.run(),
  };
  return game;
}
