import type { Result } from '../core/model/result.js';
import type { Submission } from '../core/model/submission.js';
import { UsageError } from '../core/support/errors.js';

/** Whatever does the grading for a class: this machine's cores, or workers behind a queue. */
export interface Backend {
  /** How many submissions to give it at once. */
  concurrency: number;
  /** `key` is the same whenever the same work is asked for again. */
  grade(submission: Submission, key: string): Promise<Result>;
  close(): Promise<void>;
}

/** Trouble that no further submission could get past. It ends the run, which can then be resumed. */
export class Halt extends UsageError {}
