import type { Guard } from '../compare/pattern-limit.js';
import type { Script } from '../model/assignment.js';
import { bytesOf, type FileChanges } from '../model/file.js';
import { createJob, type Draw, type Job } from '../model/job.js';
import type { Input, Player, Recording, Runner } from '../model/recording.js';
import { withSuites } from '../suite/suite-runner.js';
import { remembered } from '../support/remembered.js';
import { TurnWalk } from './turn-walk.js';
/** What a run is given beyond its script. */
export interface Setting {
  /** The files as earlier runs of the case left them. */
  files?: FileChanges;
  collectFiles?: boolean;
  hidden?: boolean;
  /** Changes how scripted draws reach the program. */
  mapping?: DrawMapping | undefined;
  standIns?: { names: string[]; reference: Runner } | undefined;
  /** Typed at the first read for which the script has no line. */
  closingLine?: string | undefined;
  guard?: Guard | undefined;
  leftOut?: Job['leftOut'];
  trace?: Job['trace'];
  shift?: Job['shift'];
}

export type DrawMapping = (job: Job) => Job;

const mostAhead = 200;
/** The tests of a file are run once on each runner, whoever asks. */
const testsOn = remembered(withSuites);

/** Runs a script. It decides only what to type, and goes on for as long as the program reads. */
export function play(script: Script, runner: Runner, setting: Setting = {}): Promise<Recording> {
  const { files, collectFiles = false, hidden, mapping, standIns, guard, leftOut } = setting;
  const job = { ...usualJobFor(script) };
  job.files = { ...files, ...job.files };
  job.collectFiles ||= collectFiles;
  job.hidden = hidden;
  job.standIns = standIns?.names ?? [];
  if (leftOut) job.leftOut = leftOut;
  if (setting.trace) job.trace = setting.trace;
  if (setting.shift) job.shift = setting.shift;
  // A hidden case gives nothing away early.
  if (hidden) job.ahead = job.aheadIsAll = undefined;
  const { closingLine } = setting;
  if (closingLine !== undefined) job.aheadIsAll = undefined;
  const player = playerFor(script, closingLine);
  const guarded: Player = guard ? (printed) => guard(() => player(printed)) : player;
  return (script.test ? testsOn(runner) : runner).run(mapping?.(job) ?? job, guarded, standIns?.reference);
}

/** A whole class shares them. */
const usualJobFor = remembered((script: Script): Job => ({ ...jobFor(script), hidden: false, ...linesAhead(script) }));

export function playerFor(script: Script, closingLine?: string): Player {
  const spare = closingLine === undefined ? [] : [{ line: closingLine }];
  if (Array.isArray(script.stdin)) {
    const inputs: Input[] = [...script.stdin.map((line) => ({ line })), ...spare, { end: true }];
    let next = 0;
    return () => inputs[next++];
  }
  const walk = new TurnWalk(script);
  return (printed) => walk.atRead(printed).input ?? (walk.isSpent ? spare.pop() : undefined);
}

export function jobFor(script: Script): Job {
  return createJob({
    ...(script.call && { call: script.call }),
    ...(script.test && { suite: script.test.among, test: script.test.id }),
    ...(script.stdin instanceof Uint8Array && { piped: script.stdin }),
    args: script.args,
    variables: script.variables,
    files: Object.fromEntries(
      Object.entries(script.files).map(([path, data]) => [path, typeof data === 'string' ? bytesOf(data) : data]),
    ),
    draws: script.draws.flatMap(({ items, picks }, pool) =>
      picks.map(
        (index, at): Draw => ({ index, count: items.length, ...(pool > 0 && at === 0 && { opensPool: true }) }),
      ),
    ),
    ...(script.outcomes && everyDraw(script.outcomes.length)),
    now: script.now,
    inspect: Object.keys(script.after),
    count: Object.keys(script.calls),
    trackOpenFiles: script.closesFiles,
    collectFiles: Object.keys(script.filesAfter).length > 0,
  });
}

/** Each outcome once, the two ends of chance, and then enough seeded draws that a fair program misses none. */
function everyDraw(count: number): Pick<Job, 'draws' | 'repeat'> {
  const fine = 2 ** 20;
  const each = Array.from({ length: count }, (_, index): Draw => ({ index, count }));
  return { draws: [...each, { index: 0, count: fine }, { index: fine - 1, count: fine }], repeat: 21 * count + 2 };
}

function linesAhead({ turns, stdin, test }: Script): Pick<Job, 'ahead' | 'aheadIsAll'> {
  if (test || stdin instanceof Uint8Array) return {};
  const end = turns.findIndex(({ type, optional }) => optional || typeof type !== 'string');
  const lines = stdin ?? turns.slice(0, end).map(({ type }) => type as string);
  const aheadIsAll = !stdin && lines.length <= mostAhead && turns[end]?.type === undefined;
  return { ahead: lines.slice(0, mostAhead), aheadIsAll };
}
