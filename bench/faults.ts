import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Sample, sampleFiles } from '../fixtures/samples.js';
import { which } from '../harness/host/system/which.js';
import { type Bench, commandOf } from './bench.js';
import { msOf, sideBySide, timed } from './measure.js';
import { type Figure, ratios } from './table.js';

type Edits = NonNullable<Sample['edits']>;

/** A correct sample, a fault of logic in it, and a loop that counts only in one branch. */
interface Game {
  language: string;
  game: string;
  base?: string;
  tool?: string;
  /** Fewer where each run starts a new Node or JVM, so that a check takes seconds. */
  rounds: number;
  hasGoals: boolean;
  faulty: Edits;
  stuck: Edits;
}

const games: Game[] = [
  {
    language: 'Python',
    game: 'guessing-game',
    rounds: 5,
    hasGoals: true,
    faulty: [{ find: 'range(len(word))', replace: 'range(len(word) - 1)' }],
    stuck: [
      { find: 'for index in range(len(word)):', replace: 'index = 0\n    while index < len(word):' },
      { find: 'positions.append(index)', replace: 'positions.append(index)\n            index += 1' },
    ],
  },
  {
    language: 'JavaScript',
    game: 'flower',
    rounds: 1,
    hasGoals: true,
    faulty: [
      { find: 'i < secretWord.length; i++) {\n    line', replace: 'i < secretWord.length - 1; i++) {\n    line' },
    ],
    stuck: [
      {
        find: 'for (let i = 0; i < secretWord.length; i++) {\n    line',
        replace:
          'let i = 0;\n  while (i < secretWord.length) if (correctLetters.includes(secretWord[i])) {\n    i++;\n    line',
      },
    ],
  },
  {
    language: 'Java',
    game: 'fruit-hangman',
    base: 'java',
    tool: 'javac',
    rounds: 1,
    hasGoals: false,
    faulty: [{ find: 'misses < 7', replace: 'misses < 6' }],
    stuck: [
      {
        find: 'int place = word.indexOf(letter);',
        replace: 'int place = word.length() - 1;\nwhile (place >= 0) if (word.charAt(place) != letter) place--;',
      },
    ],
  },
];

/** What it costs to trace and explain a fault, and to find that a loop is stuck. */
export async function benchFaults({ scratch, python, builds, rounds: asked }: Bench): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { language, game, base = 'correct', tool, rounds, hasGoals, ...edits } of games) {
    if (tool && !which(tool)) continue;
    const commands = [[], edits.faulty, edits.stuck].map((own, index) => {
      const folder = join(scratch, `fault-${language}-${index}`);
      for (const [path, text] of Object.entries(sampleFiles(game, { base, edits: own }))) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
      return [...commandOf(builds[0]), 'check', game, folder, '--python', python, '--min-score', '0'];
    });
    const checks = commands.map((command) => () => timed(command, { env: { XDG_CACHE_HOME: join(scratch, 'cache') } }));
    // One check fills the caches for all three. The stuck one makes the fewest runs, and is traced.
    await checks.at(-1)?.();
    const [correct = [], faulty = [], stuck = []] = (await sideBySide(asked ?? rounds, checks)).map(msOf);
    const name = `faults in ${language}`;
    figures.push(
      { name: `${name}: ms of a correct program`, values: correct },
      {
        name: `${name}: a faulty program, times a correct one`,
        values: ratios(faulty, correct),
        ...(hasGoals && { goal: 'at most 2' }),
      },
      {
        name: `${name}: a stuck loop, times a correct program`,
        values: ratios(stuck, correct),
        ...(hasGoals && { goal: 'at most 3' }),
      },
    );
  }
  return figures;
}
