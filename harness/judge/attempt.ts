import { createJob, type Draw, type Job } from '../run/job.js';
import type { Recording, Runner } from '../run/recording.js';
import type { Run } from '../spec/assignment.js';
import type { FileEntry } from '../support/files.js';
import type { Verdict } from './failure.js';
import { judge } from './judge.js';
import { Script } from './script.js';

/** A program to try cases on. */
export interface Subject {
  runner: Runner;
  /** The files that it begins with. */
  files: FileEntry[];
  /** Changes how scripted draws reach it. */
  mapping?: ((job: Job) => Job) | undefined;
  /** The case is a hidden one. */
  hidden?: boolean;
  standIns?: { names: string[]; oracle: Runner } | undefined;
}

export interface Attempt {
  /** Absent for a pass. */
  verdict?: Verdict;
  recordings: Recording[];
}

const mostAhead = 200;

/** Each outcome once, the two ends of chance, and then enough seeded draws that a fair program misses none. */
function everyDraw(count: number): Pick<Job, 'draws' | 'repeat'> {
  const fine = 2 ** 20;
  const each = Array.from({ length: count }, (_, index): Draw => ({ index, count }));
  return { draws: [...each, { index: 0, count: fine }, { index: fine - 1, count: fine }], repeat: 21 * count + 2 };
}

export function jobFor(run: Run): Job {
  return createJob({
    ...(run.call && { call: run.call }),
    args: run.args,
    variables: run.variables,
    files: Object.fromEntries(
      Object.entries(run.files).map(([path, text]) => [path, text === null ? null : Buffer.from(text)]),
    ),
    draws: run.draws.flatMap(({ items, picks }) => picks.map((index) => ({ index, count: items.length }))),
    ...(run.outcomes && everyDraw(run.outcomes.length)),
    inspect: Object.keys(run.after),
    count: Object.keys(run.calls),
    trackOpenFiles: run.closesFiles,
    collectFiles: Object.keys(run.filesAfter).length > 0,
  });
}

function certainLines({ turns }: Run): string[] {
  const end = turns.findIndex(({ type, optional }) => optional || typeof type !== 'string');
  return turns.slice(0, Math.min(end, mostAhead)).map(({ type }) => type as string);
}

/** Plays a case's runs in order, up to the first that fails. */
export async function attempt(runs: Run[], { runner, files, mapping, standIns, hidden }: Subject): Promise<Attempt> {
  const earlier: Verdict['earlier'] = [];
  const recordings: Recording[] = [];
  let left: Job['files'] = {};
  for (const run of runs) {
    const job = jobFor(run);
    job.files = { ...left, ...job.files };
    job.collectFiles ||= run !== runs.at(-1);
    job.hidden = hidden;
    job.standIns = standIns?.names ?? [];
    // A stand-in reads through the player, and a hidden case gives nothing away early.
    job.ahead = standIns || hidden ? undefined : certainLines(run);
    const script = new Script(run);
    const player = (printed: string): string | undefined => {
      const line = script.atRead(printed);
      return typeof line === 'string' ? line : undefined;
    };
    const recording = await runner.run(mapping?.(job) ?? job, player, standIns?.oracle);
    recordings.push(recording);
    const after = { ...job.files, ...recording.files };
    const textOf = (path: string): string =>
      String((path in after ? after[path] : files.find((file) => file.path === path)?.data) ?? '');
    const failure = judge(run, recording, textOf);
    if (failure) return { verdict: { failure, run, recording, earlier }, recordings };
    earlier.push({ run, recording });
    left = after;
  }
  return { recordings };
}
