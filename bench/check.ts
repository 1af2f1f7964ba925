import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../harness/host/system/package.js';
import { type Bench, commandOf } from './bench.js';
import { msOf, type Sample, sideBySide, timed } from './measure.js';
import { type Peer, runPeer } from './peers.js';
import { type Figure, ratios } from './table.js';

/** One check of a correct Guessing Game. */
export async function benchCheck({ scratch, python, cases, peers, builds, rounds = 21 }: Bench): Promise<Figure[]> {
  const program = packageFile('fixtures', 'guessing-game', 'correct', 'guessing_game.py');
  const check = (build: string, cache = join(scratch, 'cache'), lookMs?: number): Promise<Sample> =>
    timed([...commandOf(build), 'check', 'guessing-game', program, '--python', python], {
      lookMs,
      env: { XDG_CACHE_HOME: cache },
    });
  const peer = async (name: Peer): Promise<Sample> => {
    const sample = await runPeer(python, name, cases, [program]);
    if (sample.wrong > 0) throw new Error(`${name} failed ${sample.wrong} runs of a correct program.`);
    return sample;
  };
  for (const build of builds) await check(build);
  const { peakMiB } = await check(builds[0], undefined, 10);
  const [first, cold, ours, other] = await sideBySide(rounds, [
    () => check(builds[0], mkdtempSync(join(scratch, 'empty-'))),
    () => peer('cold'),
    ...builds.map((build) => () => check(build)),
  ]);
  const [fast] = peers.includes('pexpect-fast') ? await sideBySide(rounds, [() => peer('pexpect-fast')]) : [];
  return [
    { name: 'check: ms', values: msOf(ours) },
    { name: 'check: ms the first time', values: msOf(first) },
    { name: 'check: peak MiB', values: [peakMiB] },
    { name: 'check: share of the other build', values: ratios(msOf(ours), msOf(other)), goal: 'at most 1' },
    {
      name: 'check: share of a cold Python for each run',
      values: ratios(msOf(ours), msOf(cold)),
      goal: 'at most 0.20',
    },
    { name: 'check: ms of pexpect with no delays', values: msOf(fast) },
    { name: 'check: ms of pexpect', values: peers.includes('pexpect') ? [(await peer('pexpect')).ms] : [] },
  ];
}

export async function benchStart({ scratch, builds, rounds = 21 }: Bench): Promise<Figure[]> {
  writeFileSync(join(scratch, 'empty.js'), '');
  const [empty, help] = await sideBySide(rounds, [
    () => timed([process.execPath, join(scratch, 'empty.js')]),
    () => timed([...commandOf(builds[0]), '--help']),
  ]);
  return [{ name: '--help: times an empty Node', values: ratios(msOf(help), msOf(empty)), goal: 'at most 2' }];
}
