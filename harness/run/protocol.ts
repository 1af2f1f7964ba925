/**
 * What a hook, inside the student's process, and the harness say to each other.
 *
 * The hook finds three environment variables, and removes them:
 * - STEPGRADE_TOKEN: a random word;
 * - STEPGRADE_DRAWS: the scripted draws, as `index/count,index/count`;
 * - STEPGRADE_JOB: a `HookJob` as JSON, with `cpuMs`, the CPU time allowed.
 *
 * It writes frames into standard output, so that they keep their order with the printed text:
 * a NUL byte, the token, a `Frame` as JSON, and a newline.
 *
 * `read` and `stand-in` are each answered with one line on standard input, which the hook must
 * take at once. If that line is the token, the hook ends the process without running anything more.
 */
import type { Location } from '../support/location.js';
import type { Job } from './job.js';
import type { Fault } from './recording.js';
import type { Value } from './value.js';

export type HookJob = Omit<Job, 'files' | 'draws' | 'collectFiles' | 'hidden'> & { main: string };

export type Frame =
  /** The program waits for a line. With `served`, the hook gave it the next of `ahead`, and needs no answer. */
  | { t: 'read'; at?: Location; served?: boolean }
  /** The text that follows is printed by this statement. */
  | { t: 'at'; at: Location }
  /** A draw was made. Sent for every scripted draw, and for at most 100 after them. */
  | { t: 'draw'; range?: number; shuffle?: boolean; at?: Location }
  /** Loading is over and the statements begin. What was printed before is dropped, and the draws start again. */
  | { t: 'loaded'; skipped?: Location }
  /** A statement is about to call the function defined here. */
  | { t: 'definition'; at: Location }
  /** A function in `count` was called. */
  | { t: 'called'; name: string }
  /** A function in `standIns` was called. The answer is a `StandInReply` as JSON. */
  | { t: 'stand-in'; name: string; args: Value[] }
  /** The value of the last statement, once for each repeat. */
  | { t: 'returned'; value: Value }
  /** The statements are over. */
  | { t: 'done'; inspected?: Record<string, Value>; openFiles?: { name: string; at?: Location }[] }
  /** The program is ending itself here. */
  | { t: 'exit'; at?: Location }
  | { t: 'fault'; fault: Fault }
  /** The hook itself broke, which is never the student's loss. */
  | { t: 'error'; message: string }
  /** Sent, on standard error too, by the process that started the program. A signal is 128 plus its number. */
  | { t: 'ended'; status: number };

export interface StandInReply {
  value: Value;
  /** The arguments after the call. The hook copies changes into the program's lists and maps. */
  args: Value[];
  /** How many of the scripted draws are now used up. */
  drawn: number;
  /** When set, the hook raises its language's error for a missing file, and returns nothing. */
  missingFile?: string;
}
