/** A run, line by line. It holds only the student's own code: nothing of provided files, stand-ins or the reference. */

import type { Exchange, ViewStep } from './result.js';
import type { Value } from './value.js';

/** A value at one moment of a run. Making it runs none of the student's code. */
export interface Seen {
  /** As the language writes it, cut to `traceLimits.text` characters, with no address. */
  text: string;
  /** The language's own short name: `int`, `list`, `String`, `Array`. */
  type: string;
  /** Of text or a collection. */
  length?: number;
  /** The whole value, if it has at most `traceLimits.parts` parts and no text longer than `traceLimits.text`. */
  value?: Value;
  /** Of what can be changed in place: the same number for the same object all through the run. */
  id?: number;
  /** The variable is not the function's own, but one of the top level, a closure or a class that the function names. */
  outer?: boolean;
}

export const traceLimits = { text: 120, parts: 60, variables: 30 };

export type StepKind =
  /** A function began. The line is that of its definition, and the variables are its arguments. */
  | 'call'
  | 'line'
  /** The line returned, or yielded, `value`. */
  | 'return'
  /** The function fell off its end, after this line. */
  | 'end'
  /** The line threw, or a call that it made did. The function goes on if it catches that. */
  | 'throw'
  /** The run ended while the line was running. */
  | 'stop';

/** A line's step comes when the line is over, and so after the steps of the calls that it made. */
export interface TraceStep {
  kind: StepKind;
  file: string;
  /** The first line of the statement. A loop's head has a step each time that it is tested. */
  line: number;
  /** Absent at the top level. */
  function?: string;
  /** How many calls of the student's code, the top level too, are open around this one. */
  depth: number;
  /** The same for all the steps of one call of a function, and for no others. */
  call: number;
  /** After the line ran. Functions, classes and modules are left out. An unchanged one is the very same `Seen`. */
  variables: Record<string, Seen>;
  /** How many characters had been printed by then, over all turns, and how many inputs read. */
  printed: number;
  reads: number;
  /** What a `return` or an `end` gave. A function with no type of result gives nothing. */
  value?: Seen;
  thrown?: { error: string; message: string };
  /** What was left out just before this step. */
  gap?: ViewStep['gap'];
}

export interface Trace {
  steps: TraceStep[];
  /** How often each line began to run, by file and line, with the steps that were left out. */
  counts: LineCounts;
  /** What was printed and typed. Piped input is not in it. */
  turns: Exchange[];
  /** The run was too long to follow to its end. The counts are those up to where it was left. */
  cut?: true;
}

export type LineCounts = Record<string, Record<number, number>>;

/**
 * What a hook is asked for. It numbers the lines that begin to run, from 0. It sends `step` frames before line `first`
 * and from line `resume` on, and between them only counts. At line `most` it sends `cut` and ends the process.
 * With `call`, nothing is traced or counted before `loaded`.
 */
export interface TraceOrder {
  first: number;
  resume: number;
  most: number;
}

/** What a hook tells of one moment. Core works out from these what each line did. */
export interface TraceEvent
  extends Pick<TraceStep, 'file' | 'line' | 'function' | 'depth' | 'call' | 'value' | 'thrown'> {
  /**
   * `line`: this line is about to run, so the last line of the same call is over. `ran`: that one is over, and no other
   * begins yet, as at the end of a block or of the top level. The top level has no `call`, `return` or `end`.
   */
  event: 'call' | 'line' | 'ran' | 'return' | 'end' | 'throw';
  /** The variables that are new or changed since the last frame of this call, and those that are no more. */
  set?: Record<string, Seen>;
  unset?: string[];
}

/** A trace as it is recorded. */
export interface RecordedTrace {
  /** `skipped` lines ran just before it. */
  events: (TraceEvent & Pick<TraceStep, 'printed' | 'reads'> & { skipped?: number })[];
  counts: LineCounts;
  /** How many lines began to run. */
  lines: number;
  cut?: true;
}
