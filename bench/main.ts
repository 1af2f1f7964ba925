/** The benchmark. `npm run bench -- --help` lists its options, and docs/figures.md has the method. */

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumber } from '../harness/cli/options.js';
import { chooseIsolation } from '../harness/host/sandbox/isolation.js';
import { scratchFolder } from '../harness/host/system/cleanup.js';
import { packageFile } from '../harness/host/system/package.js';
import { findPython } from '../harness/languages/python/find.js';
import type { Bench } from './bench.js';
import { benchCClasses } from './c-class.js';
import { benchCalls } from './calls.js';
import { benchCheck, benchStart } from './check.js';
import { benchClasses } from './classes.js';
import { benchCourse } from './course.js';
import { benchFaults } from './faults.js';
import { benchLanguages } from './languages.js';
import { benchMarking } from './marking.js';
import { writeCases } from './peers.js';
import { benchReview } from './review.js';
import { benchSimilar } from './similar.js';
import { benchSuggest } from './suggest.js';
import { benchSuites } from './suite.js';
import { type Figure, tableOf } from './table.js';
import { benchWatch } from './watch.js';
import { benchWeb } from './web.js';

const parts: Record<string, (bench: Bench) => Promise<Figure[]>> = {
  check: benchCheck,
  faults: benchFaults,
  watch: benchWatch,
  start: benchStart,
  languages: benchLanguages,
  calls: benchCalls,
  class: benchClasses,
  'c-class': benchCClasses,
  suite: benchSuites,
  review: benchReview,
  marking: benchMarking,
  course: benchCourse,
  web: benchWeb,
  similar: benchSimilar,
  suggest: benchSuggest,
};

function builtFolder(folder: string): string {
  if (existsSync(join(folder, 'dist', 'cli.js'))) return resolve(folder);
  throw new InvalidArgumentError('It has no dist/cli.js.');
}

const flags = new Command('npm run bench --')
  .addOption(new Option('--only <parts...>', 'only these parts').choices(Object.keys(parts)))
  .option('--against <dir>', 'also time the stepgrade that is built in this folder', builtFolder)
  .option('--class <sizes...>', 'the sizes of the classes', ['100'])
  .option('--rounds <n>', 'how often to measure each figure', wholeNumber(1))
  .option('--python <path>', 'the Python to use')
  .parse()
  .opts<{ only?: string[]; against?: string; class: string[]; rounds?: number; python?: string }>();

const hasPexpect = (path: string): boolean => spawnSync(path, ['-c', 'import pexpect']).status === 0;
const { path: python, version } = await findPython(flags.python ?? ['/usr/bin/python3', 'python3'].find(hasPexpect));
const scratch = scratchFolder().path;
const bench: Bench = {
  scratch,
  python,
  cases: join(scratch, 'cases.json'),
  peers: hasPexpect(python) ? ['cold', 'pexpect-fast', 'pexpect'] : ['cold'],
  builds: flags.against ? [packageFile(), flags.against] : [packageFile()],
  sizes: flags.class.map(wholeNumber(1)),
  rounds: flags.rounds,
};
if (bench.peers.length === 1)
  process.stderr.write('pexpect is left out. On Debian or Ubuntu: sudo apt-get install python3-pexpect\n');

const runs = await writeCases(bench.cases);
const figures: Figure[] = [];
for (const [name, measure] of Object.entries(parts).filter(([part]) => flags.only?.includes(part) ?? true)) {
  process.stderr.write(`Measuring: ${name}\n`);
  figures.push(...(await measure(bench)));
}
const setting = `${availableParallelism()} cores, Node ${process.versions.node}, Python ${version.join('.')}`;
process.stdout.write(
  `${setting}, sandbox: ${await chooseIsolation()}. A check is ${runs} runs.\n\n${tableOf(figures)}`,
);
