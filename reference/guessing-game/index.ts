import type { Io } from '../seam.js';

const borderLength = 30;

export default function guessingGame(io: Io) {
  const game = {
    MAX_MISSES: 5,

    blank_chars: (word: string): string[] => [...word].map(() => '_'),

    space_chars: (chars: Iterable<string>): string => [...chars].join(' '),

    async get_guess(): Promise<string> {
      for (;;) {
        const typed = await io.ask('Guess:\t');
        if (/^\p{L}$/u.test(typed)) return typed.toLowerCase();
      }
    },

    check_guess: (word: string, guess: string): number[] =>
      [...word].flatMap((letter, place) => (letter === guess ? [place] : [])),

    update_chars(chars: string[], guess: string, positions: number[]): void {
      for (const place of positions) chars[place] = guess;
    },

    add_to_misses(misses: string[], guess: string): void {
      misses.push(guess);
    },

    update_state(chars: string[], misses: string[], guess: string, positions: number[]): void {
      if (positions.length > 0) game.update_chars(chars, guess, positions);
      else game.add_to_misses(misses, guess);
    },

    is_round_complete(chars: string[], misses: string[]): boolean {
      if (misses.length > game.MAX_MISSES) io.print('\nSORRY! NO GUESSES LEFT.\n');
      else if (chars.includes('_')) return false;
      else io.print('\nYOU GOT IT!\n');
      return true;
    },

    read_words: (path: string): string[] =>
      io
        .readFile(path)
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),

    get_word: (words: string[]): string => words[io.draw(words.length)] as string,

    async is_game_complete(): Promise<boolean> {
      for (;;) {
        const answer = (await io.ask('Play again (Y/N)? ')).toLowerCase();
        if (answer === 'y' || answer === 'n') return answer === 'n';
      }
    },

    display_game_state(chars: string[], misses: string[]): void {
      io.print(`\n${'='.repeat(borderLength)}\n\nWord:\t${game.space_chars(chars)}\n\nMisses:\t${misses.join('')}\n\n`);
    },

    async run_guessing_game(path: string): Promise<void> {
      let words: string[];
      try {
        words = game.read_words(path);
      } catch {
        return io.print('The provided file location is not valid. Please enter a valid path to a file.\n');
      }
      if (words.length === 0) return io.print('The word file has no words. Give one with a word on each line.\n');
      const unplayable = words.find((word) => !/^\p{L}+$/u.test(word));
      if (unplayable)
        return io.print(`The word file has "${unplayable}", which is not letters alone. Give one word on each line.\n`);
      io.print('Welcome to The Guessing Game!\n');
      do await playRound(game.get_word(words).toLowerCase());
      while (!(await game.is_game_complete()));
      io.print('\nGoodbye.\n');
    },

    main: (args: string[]): Promise<void> => game.run_guessing_game(args.at(-1) ?? ''),
  };

  async function playRound(word: string): Promise<void> {
    const chars = game.blank_chars(word);
    const misses: string[] = [];
    do {
      game.display_game_state(chars, misses);
      const guess = await game.get_guess();
      game.update_state(chars, misses, guess, game.check_guess(word, guess));
    } while (!game.is_round_complete(chars, misses));
    game.display_game_state([...word], misses);
  }

  return game;
}
