/** The causes that need no trace. `at` is the line that a sentence names. */
import type { Location } from './location.js';
import type { Warning } from './recording.js';

/** What the output shows, with the statements that printed it. */
export type PrintedCause =
  /** A prompt, a label or a report of its own: `text` is written in the program, and no shown case has it. */
  | { kind: 'unasked-text'; at: Location; text: string }
  /** But for what this statement prints, the output is right. `test` is the condition that let it run. */
  | { kind: 'needless-print'; at: Location; test?: Location | undefined }
  /** The loop's first or last pass is one too many or is missing, or only the last of its passes should print. */
  | { kind: 'printing-loop'; at: Location; problem: 'early' | 'late' | 'long' | 'short' | 'every-pass'; text: string }
  /** The same number, with other decimals or leading zeros. */
  | { kind: 'number-format'; at: Location; actual: string; expected: string }
  | { kind: 'printed-out-of-order'; first: string; second: string }
  | { kind: 'slash-for-newline'; at: Location }
  /** The statement that has the expected `text` did not run, by the choice made at `test`. */
  | { kind: 'wrong-branch'; at: Location; test: Location; text: string }
  | { kind: 'does-nothing'; function: string };

/** What the source shows, where the failure fits it. */
export type SourceCause =
  | { kind: 'warning'; warning: Warning }
  /** A loop reads up to a newline, and the input has none at its end. */
  | { kind: 'no-test-for-end'; at: Location }
  /** The read left this variable with no value. */
  | { kind: 'failed-read'; at: Location; name: string; call: string }
  /** `at` stores the characters, or else puts the \0 that is not after them. */
  | { kind: 'unended-string'; at: Location; problem: 'missing' | 'misplaced' }
  /** A least or greatest value so far starts at a constant that no value beats. */
  | { kind: 'unbeaten-start'; at: Location; name: string; value: string };
