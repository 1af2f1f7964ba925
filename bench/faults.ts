import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Sample, sampleFiles } from '../fixtures/samples.js';
import { type Bench, commandOf } from './bench.js';
import { msOf, sideBySide, timed } from './measure.js';
import { type Figure, ratios } from './table.js';

const game = 'guessing-game';

/** The Guessing Game as it is, with a fault of logic, and with a loop that counts only in one branch. */
const edits: NonNullable<Sample['edits']>[] = [
  [],
  [{ find: 'range(len(word))', replace: 'range(len(word) - 1)' }],
  [
    { find: 'for index in range(len(word)):', replace: 'index = 0\n    while index < len(word):' },
    { find: 'positions.append(index)', replace: 'positions.append(index)\n            index += 1' },
  ],
];

/** What it costs to trace and explain a fault, and to find that a loop is stuck. */
export async function benchFaults({ scratch, python, builds, rounds = 11 }: Bench): Promise<Figure[]> {
  const checks = edits.map((own, index) => {
    const folder = join(scratch, `fault-${index}`);
    mkdirSync(folder);
    for (const [path, text] of Object.entries(sampleFiles(game, { edits: own })))
      writeFileSync(join(folder, path), text);
    const command = [...commandOf(builds[0]), 'check', game, folder, '--python', python, '--min-score', '0'];
    return () => timed(command, { env: { XDG_CACHE_HOME: join(scratch, 'cache') } });
  });
  await sideBySide(1, checks);
  const [correct = [], faulty = [], stuck = []] = (await sideBySide(rounds, checks)).map(msOf);
  return [
    { name: 'faults: ms of a correct program', values: correct },
    { name: 'faults: a faulty program, times a correct one', values: ratios(faulty, correct), goal: 'at most 2' },
    { name: 'faults: a stuck loop, times a correct program', values: ratios(stuck, correct), goal: 'at most 3' },
  ];
}
