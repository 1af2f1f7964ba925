/** Runs the solution so that all that a case could expect is seen. */
import { describeFault } from '../../core/feedback/faults.js';
import type { Script } from '../../core/model/assignment.js';
import type { Draw, Job } from '../../core/model/job.js';
import type { OpenReference } from '../../core/model/platform.js';
import {
  type Fault,
  isFault,
  type Player,
  type Recording,
  type Runner,
  type Thrown,
} from '../../core/model/recording.js';
import { jobFor } from '../../core/play/play.js';
import { UsageError } from '../../core/support/errors.js';
import { clip, inert } from '../../core/support/text.js';

/** Opens the reference of a program. `jobs` are calls that no case has yet. */
export type OpenSolution = (program: string | undefined, jobs: Job[]) => Promise<OpenReference>;

export interface Observed {
  job: Job;
  recording: Recording;
  /** What the last statement threw, in a run with no stages. */
  raised?: Thrown | undefined;
  deals?: Deal[];
  /** The index of the pool whose first pick is to be written twice. */
  repeatIn?: number;
}

/** A stretch of a run's draws that took `picks` from `count` items without replacement. */
export interface Deal {
  start: number;
  length: number;
  count: number;
  picks: number[];
}

/** The run's job, with these draws unless the run says what chance gives. */
export function observingJob(run: Script, draws: Draw[] = []): Job {
  const job = jobFor(run);
  const inspect = new Set([...job.inspect, ...(run.call ?? []).flatMap(({ target }) => target ?? [])]);
  const chance = run.draws.length > 0 ? {} : { draws, shuffleTo: 'drawn' as const };
  return { ...job, ...chance, inspect: [...inspect], collectFiles: true };
}

const catching = (job: Job): Job => ({
  ...job,
  call: job.call?.map((statement, index, all) =>
    index < all.length - 1 ? statement : { ...statement, check: { inspect: [] } },
  ),
});

/** Each shape of job that observing the run may need. */
export const observingJobs = (run: Script): Job[] => (run.call ? [observingJob(run), catching(observingJob(run))] : []);

/** Types what was typed in these turns, and then stops the program. */
export function replaying(turns: Recording['turns']): Player {
  let next = 0;
  return () => turns[next++]?.input;
}

/** Tells an exception that the last statement throws, which a case can expect, from a solution that fails. */
export async function observed(job: Job, recording: Recording, runner: Runner): Promise<Observed> {
  const { ending } = recording;
  if (!isFault(ending)) return { job, recording };
  if (ending.kind === 'crash' && !ending.loading && job.call?.every(({ check }) => !check)) {
    const caught = await runner.run(catching(job), replaying(recording.turns));
    const raised = caught.checks[0]?.raised;
    if (raised && caught.ending.kind === 'returned') return { job, recording: caught, raised };
  }
  throw new UsageError(
    `Nothing was recorded, because the solution failed. ${describeFault(ending).message}${detailOf(ending)}`,
  );
}

function detailOf(fault: Fault): string {
  if (fault.kind !== 'build') return '';
  const errors = fault.errors.map(({ at, message }) => (at ? `${at.file}:${at.line}: ${message}` : message));
  return `\n${inert(clip(errors.join('\n') || fault.output.trim(), 2000))}`;
}
