/** npm run bench [-- --class 100 --class 1000]. docs/figures.md has the method. */
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chooseIsolation } from '../harness/host/sandbox/isolation.js';
import { scratchFolder } from '../harness/host/system/cleanup.js';
import { packageFile } from '../harness/host/system/package.js';
import { findPython } from '../harness/languages/python/find.js';
import { type Bench, benchClasses } from './classes.js';
import { benchLanguages } from './languages.js';
import { printTable, sideBySide, timed } from './measure.js';
import { type Peer, runPeer, writeCases } from './peers.js';

const rounds = 7;

async function benchCheck({ scratch, python, cases, peers, stepgrade }: Bench, runs: number): Promise<void> {
  const program = packageFile('fixtures', 'guessing-game', 'correct', 'guessing_game.py');
  const check = [...stepgrade, 'check', 'guessing-game', program, '--python', python];
  const peer = async (name: Peer, lookMs?: number): ReturnType<typeof runPeer> => {
    const sample = await runPeer(python, name, cases, [program], lookMs);
    if (sample.wrong > 0) throw new Error(`${name} failed ${sample.wrong} runs of a correct program.`);
    return sample;
  };
  const quick = peers.filter((name) => name !== 'pexpect');
  let firsts = 0;
  const uncached = (lookMs?: number): ReturnType<typeof timed> =>
    timed(check, { lookMs, env: { XDG_CACHE_HOME: join(scratch, `first-${++firsts}`) } });
  const tasks = [
    (lookMs?: number) => timed(check, { lookMs }),
    uncached,
    ...quick.map((name) => (lookMs?: number) => peer(name, lookMs)),
  ];
  const peaks: number[] = [];
  for (const task of tasks) peaks.push((await task(10)).peakMiB);
  const times = await sideBySide(
    rounds,
    tasks.map((task) => async () => (await task()).ms),
  );
  const names = ['stepgrade', 'stepgrade, the first time', ...quick];
  if (peers.includes('pexpect')) {
    const { ms, peakMiB } = await peer('pexpect', 200);
    [names[times.length], peaks[times.length], times[times.length]] = ['pexpect (once)', peakMiB, ms];
  }
  const cold = times[names.indexOf('cold')] ?? 0;
  printTable(`One check of the Guessing Game: ${runs} runs, median of ${rounds}`, [
    ['', 'ms', 'share of cold (target 0.25)', 'peak MiB'],
    ...times.map((ms, index) => [
      names[index] ?? '',
      ms.toFixed(0),
      (ms / cold).toFixed(2),
      peaks[index]?.toFixed(0) ?? '',
    ]),
  ]);
}

async function benchStart({ scratch, stepgrade }: Bench): Promise<void> {
  writeFileSync(join(scratch, 'empty.js'), '');
  const commands = [
    [process.execPath, join(scratch, 'empty.js')],
    [...stepgrade, '--help'],
  ];
  const [empty = 0, help = 0] = await sideBySide(
    21,
    commands.map((command) => async () => (await timed(command)).ms),
  );
  printTable('Start-up, median of 21', [
    ['ms', 'empty Node', '--help', 'ratio (target 2)'],
    ['', empty.toFixed(0), help.toFixed(0), (help / empty).toFixed(2)],
  ]);
}

const { values } = parseArgs({ options: { class: { type: 'string', multiple: true }, python: { type: 'string' } } });
const hasPexpect = (path: string): boolean => spawnSync(path, ['-c', 'import pexpect']).status === 0;
const { path: python, version } = await findPython(values.python ?? ['/usr/bin/python3', 'python3'].find(hasPexpect));
const scratch = scratchFolder().path;
const peers: Peer[] = hasPexpect(python) ? ['cold', 'pexpect-fast', 'pexpect'] : ['cold'];
const bench = {
  scratch,
  python,
  peers,
  cases: join(scratch, 'cases.json'),
  stepgrade: [process.execPath, packageFile('bin', 'stepgrade.js')],
};
process.stdout.write(
  `${availableParallelism()} cores, Node ${process.versions.node}, Python ${version.join('.')}, sandbox: ${await chooseIsolation()}\n`,
);
if (peers.length === 1)
  process.stdout.write('pexpect is left out. On Debian or Ubuntu: sudo apt-get install python3-pexpect\n');

await benchCheck(bench, await writeCases(bench.cases));
await benchStart(bench);
await benchLanguages(scratch);
if (values.class) await benchClasses(bench, values.class.map(Number));
