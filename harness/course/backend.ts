import type { Graded } from '../core/model/graded.js';
import type { Submission } from '../core/model/submission.js';
import { UsageError } from '../core/support/errors.js';

export interface Work {
  submission: Submission;
  /** Sealed, from the last time that it was graded. */
  recordings?: Uint8Array | undefined;
}

export interface Done {
  result: Graded;
  /** Sealed. Absent when no program ran, so that the old ones stand. */
  recordings?: Uint8Array | undefined;
  /** How many runs were real, and how many came from recordings. */
  counts: { ran: number; replayed: number };
}

/** Whatever does the grading for a class: this machine's cores, or workers behind a queue. */
export interface Backend {
  /** How many submissions to give it at once. */
  concurrency: number;
  /** `key` is the same whenever the same work is asked for again. */
  grade(work: Work, key: string): Promise<Done>;
  close(): Promise<void>;
}

/** Trouble that no further submission could get past. It ends the run, which can then be resumed. */
export class Halt extends UsageError {}
