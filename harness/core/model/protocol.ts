/**
 * What a hook, inside the student's process, and the harness say to each other.
 *
 * The hook finds these environment variables, and removes them:
 * - STEPGRADE_TOKEN: a random word;
 * - STEPGRADE_DRAWS: the scripted draws, as `index/count,index/count`;
 * - STEPGRADE_NOW: the job's `now`, if it has one;
 * - STEPGRADE_JOB: a `HookJob` as JSON, with `cpuMs`, the CPU time allowed.
 *
 * It writes frames into standard output, so that they keep their order with the printed text:
 * a NUL byte, the token, a `Frame` as JSON of at most 4 MiB, and a newline.
 *
 * `read` and `stand-in` are each answered with one line on standard input, which the hook must take at once.
 * Four lines are not typed text:
 * - the token: end the process without running anything more;
 * - the token and `E`: the end of input, which holds for every later read without asking;
 * - the token, `B` and base64: all the bytes that are piped in, and after them the end of input;
 * - the token and `I`: Ctrl-C, with the effect that it has on a program that waits at a terminal.
 */

import type { Job } from './job.js';
import type { Location, Place } from './location.js';
import type { Fault, Note, RecordedDraw, TestCounts, Thrown } from './recording.js';
import type { Listing, TestOutcome } from './suite.js';
import type { TraceEvent } from './trace.js';
import type { Value } from './value.js';
export type HookJob = Omit<
  Job,
  'files' | 'piped' | 'draws' | 'collectFiles' | 'aheadIsAll' | 'hidden' | 'trial' | 'test'
> & {
  main: string;
  /** How many bytes are piped in, if the input is not typed. */
  pipedBytes?: number | undefined;
  /** The top-level statements to leave out while loading, as `starts` frames named them. */
  skip: string[];
};

export function hookJobOf(job: Job, main: string, skip: string[]): HookJob {
  const { call, leftOut, repeat, args, variables, shuffleTo, now, inspect, count, standIns, trackOpenFiles, ahead } =
    job;
  return {
    call,
    leftOut,
    repeat,
    args,
    variables,
    shuffleTo,
    now,
    inspect,
    count,
    standIns,
    trackOpenFiles,
    ahead,
    shift: job.shift,
    trace: job.trace,
    suite: job.suite,
    main,
    pipedBytes: job.piped?.length,
    skip,
  };
}

/** A job's draws, in the form of STEPGRADE_DRAWS. */
export const hookDrawsOf = ({ draws }: Job): string => draws.map(({ index, count }) => `${index}/${count}`).join(',');

export type Frame =
  /** The program waits for a line. With `served`, the hook gave it the next of `ahead`, and needs no answer. With `key`, it wants one key. */
  | { t: 'read'; at?: Place; served?: boolean; key?: boolean }
  /** The text that follows is printed by this statement. */
  | { t: 'at'; at: Place }
  /** A draw was made. Sent for every scripted draw, and for at most 100 after them. */
  | ({ t: 'draw' } & Omit<RecordedDraw, 'turn'>)
  /**
   * While loading, this top-level statement was seen to start the program. The hook then ends the process, and the job
   * is run again from fresh files with the statement in `skip`, as are later jobs with the same arguments and files.
   */
  | { t: 'starts'; statement: string }
  /** Loading is over and the statements begin. What was printed before is dropped, and the draws start again. */
  | { t: 'loaded' }
  | ({ t: 'note' } & Note)
  /** A statement is about to call the function defined here. */
  | { t: 'definition'; at: Location }
  /** A function in `count` was called. */
  | { t: 'called'; name: string }
  /**
   * A function in `standIns` was called. `variables` are the main file's top-level ones that hold data, but for any
   * over 64 KiB. The hook first flushes the program's files. The answer is a `StandInReply` as JSON.
   */
  | { t: 'stand-in'; name: string; args: Value[]; variables?: Record<string, Value> }
  /** A statement with `check` is over. It has `raised`, or else `value`. */
  | { t: 'checked'; value?: Value; isUndefined?: boolean; raised?: Thrown; inspected?: Record<string, Value> }
  /** The value of the last statement, once for each repeat. */
  | { t: 'returned'; value: Value; isUndefined?: boolean }
  /** The statements are over. */
  | { t: 'done'; inspected?: Record<string, Value>; openFiles?: { name: string; at?: Location }[] }
  /** The student's own tests have all run. A test that could not be loaded counts as failed. */
  | ({ t: 'tested' } & TestCounts)
  /** For a `suite` with no `tests`: all that its file has. */
  | ({ t: 'listed' } & Listing)
  /** A test of the suite begins. */
  | { t: 'test'; id: string }
  /** That test is over. */
  | ({ t: 'outcome'; id: string; fault?: Fault } & TestOutcome)
  /** For a job with `trace`: one moment of the run. */
  | ({ t: 'step' } & TraceEvent)
  /**
   * These lines ran so many more times with no `step`. They are sent before the next `step`, `read`, `done` or `fault`,
   * and before the process ends.
   */
  | { t: 'skipped'; file: string; counts: [line: number, times: number][] }
  /** The run has reached the trace's `most`. The hook then ends the process. */
  | { t: 'cut' }
  /** The program is ending itself here. */
  | { t: 'exit'; at?: Location }
  | { t: 'fault'; fault: Fault }
  /** Sent, on standard error too, by the process that started the program. A signal is 128 plus its number. */
  | { t: 'ended'; status: number; pid?: number };

/** By the time that this arrives, the files that the stand-in wrote are in the program's folder. */
export interface StandInReply {
  value: Value;
  /** The arguments after the call. The hook copies changes into the program's lists, sets, maps and objects. */
  args: Value[];
  /** The top-level variables that the call changed. */
  variables: Record<string, Value>;
  /** How many of the scripted draws are now used up. */
  drawn: number;
  /** How many reads the stand-in made. Each has used up a line of `ahead`. */
  typed: number;
  /**
   * When set, the hook throws the first of `error` and `bases` that the program or its language has.
   * The error ENOENT is a missing file, and its message is the path.
   */
  raised?: Omit<Thrown, 'frames'>;
  /** When set, the stand-in ended the program with this status. */
  exit?: number;
}
