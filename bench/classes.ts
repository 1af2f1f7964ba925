import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generatedClass } from '../fixtures/class.js';
import { textFile } from '../harness/core/model/file.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { type Bench, commandOf } from './bench.js';
import { type Sample, sideBySide, timed } from './measure.js';
import { runPeer } from './peers.js';
import { type Figure, ratios } from './table.js';

interface Grading {
  ms: number;
  peakMiB: number;
  kB: number;
  /** The same command again, and then again after a change of points. */
  unchangedMs: number;
  regradeMs: number;
}

const lookMs = 500;
/** The peer takes the same time for each student, so a few are enough. */
const mostForPeer = 24;

const bytesIn = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => statSync(join(folder, path)))
    .reduce((total, stats) => total + (stats.isFile() ? stats.size : 0), 0);

async function gradeWith(build: string, input: string, size: number, { scratch, python }: Bench): Promise<Grading> {
  const home = mkdtempSync(join(scratch, 'grading-'));
  const [spec, out] = [join(home, 'guessing-game'), join(home, 'grades')];
  cpSync(join(build, 'specs', 'guessing-game'), spec, { recursive: true });
  const grade = async (): Promise<Sample> => {
    const command = [...commandOf(build), 'grade', spec, input, '--out', out, '--python', python];
    const sample = await timed(command, { lookMs, env: { XDG_CACHE_HOME: join(home, 'cache') } });
    if (!sample.stdout.startsWith(`${size} of ${size} `)) throw new Error(sample.stdout);
    return sample;
  };
  const { ms, peakMiB } = await grade();
  const kB = bytesIn(out) / 1000 / size;
  const unchangedMs = (await grade()).ms;
  const sheet = (): string => readFileSync(join(out, 'grades.csv'), 'utf8');
  const [before, step] = [sheet(), join(spec, '01-a.yaml')];
  writeFileSync(step, readFileSync(step, 'utf8').replace(/^points: .*/m, 'points: 50'));
  const regradeMs = (await grade()).ms;
  if (sheet() === before) throw new Error('The change of points changed no grade.');
  rmSync(home, { recursive: true });
  return { ms, peakMiB, kB, unchangedMs, regradeMs };
}

async function benchClass(size: number, bench: Bench): Promise<Figure[]> {
  const { scratch, python, cases, peers, builds, rounds = 3 } = bench;
  const input = join(scratch, `class-${size}`);
  const files = generatedClass(size).map(({ id, source }) => textFile(`${id}/guessing_game.py`, source));
  writeFolder(input, files);
  const some = files.slice(0, mostForPeer).map(({ path }) => join(input, path));
  const peer = async (): Promise<Partial<Grading>> =>
    peers.includes('pexpect-fast')
      ? { ms: ((await runPeer(python, 'pexpect-fast', cases, some, lookMs)).ms * size) / some.length }
      : {};
  const [pexpect, ours, other] = await sideBySide(rounds, [
    peer,
    ...builds.map((build) => () => gradeWith(build, input, size, bench)),
  ]);
  const all = (key: keyof Grading, gradings: Partial<Grading>[] = []): number[] =>
    gradings.flatMap((grading) => grading[key] ?? []);
  const first = all('ms', ours);
  return [
    { name: 's', values: first.map((ms) => ms / 1000) },
    { name: 'peak MiB', values: all('peakMiB', ours) },
    { name: 'kB of disk for each student', values: all('kB', ours), goal: 'under 200' },
    { name: 'share of the other build', values: ratios(first, all('ms', other)), goal: 'at most 1' },
    { name: 'times as fast as pexpect with no delays', values: ratios(all('ms', pexpect), first), goal: 'at least 8' },
    { name: 'a run with no change, as a share of the first', values: ratios(all('unchangedMs', ours), first) },
    {
      name: 'a regrade with other points, as a share of the first',
      values: ratios(all('regradeMs', ours), first),
      goal: 'at most 0.10',
    },
  ].map((figure) => ({ ...figure, name: `class of ${size}: ${figure.name}` }));
}

/** Classes of distinct Guessing Games, on all cores. */
export async function benchClasses(bench: Bench): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const size of bench.sizes) figures.push(...(await benchClass(size, bench)));
  return figures;
}
