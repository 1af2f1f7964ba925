import type { Fault, Recording } from '../run/recording.js';
import type { Value } from '../run/value.js';
import type { Expected, Matcher, Run } from '../spec/assignment.js';

/** Why a run failed, as data. `turn` is an index into the recording's turns, `specTurn` into the run's. */
export type Failure =
  | Fault
  /** The submission's main file has no code. */
  | { kind: 'empty' }
  /** The submission is the starter, unchanged. */
  | { kind: 'starter' }
  /** None of the functions that the cases call has been written. */
  | { kind: 'unstarted' }
  /**
   * A turn's exact text differs. Both texts are free of what the spec ignores, and the wildcards of
   * `expected` are filled in to agree with `actual`. `offset` is where the first difference lies in
   * the recorded turn's own text.
   */
  | { kind: 'output'; turn: number; specTurn: number; expected: string; actual: string; offset: number }
  /** A turn lacks something that it must show. `actual` is all the text that was searched. */
  | { kind: 'not-shown'; turn: number; specTurn: number; matcher: Matcher; actual: string }
  /** A turn shows something that it must not: `found`. */
  | { kind: 'shown'; turn: number; specTurn: number; matcher: Matcher; actual: string; found: string }
  /** The text was right so far, but the program read once more where it should have ended. */
  | { kind: 'extra-read'; turn: number }
  /** The text was right so far, but the program ended where it should have read. `unused` may be empty. */
  | { kind: 'ended-early'; turn: number; unused: string[] }
  /** A call ended the program where it should have returned. */
  | { kind: 'exited' }
  | { kind: 'status'; expected: number; actual: number }
  | { kind: 'returned'; expected: Expected; actual: Value }
  /** `actual` is absent when there is no such variable. */
  | { kind: 'variable'; name: string; expected: Expected; actual?: Value }
  /** Over many draws, `missing` never came up and `strange` did. */
  | { kind: 'outcomes'; expected: Value[]; missing: Value[]; strange: Value[] }
  | { kind: 'calls'; name: string; expected: number; actual: number }
  | { kind: 'open-file' }
  /** A missing file counts as empty. */
  | { kind: 'file'; name: string; expected: string; actual: string };

/** A failure with all that is needed to word it. */
export interface Verdict {
  failure: Failure;
  run: Run;
  recording: Recording;
  /** The runs of the same case that passed before this one. */
  earlier: { run: Run; recording: Recording }[];
}
