import type { Trial } from '../explore/generate.js';
import { shrink } from '../explore/shrink.js';
import { type Attempt, attempt, type Subject } from '../judge/attempt.js';
import type { RunCase } from '../spec/assignment.js';
import type { OracleDesk } from './oracle-desk.js';

export interface Outcome extends Attempt {
  /** For a generated case that failed: finds the simplest trial that does. */
  shrunk?: () => Promise<Attempt>;
}

/** Tries one case, written or generated. Generated trials stop at the first that fails. */
export async function tryCase(item: RunCase, program: Subject, desk: OracleDesk): Promise<Outcome> {
  const subject = { ...program, hidden: item.hidden };
  if (!item.generate) return attempt(item.runs, subject);
  const { explorer, trials } = await desk.trials(item, item.generate);
  const attemptAt = ({ run }: Trial): Promise<Attempt> => attempt([run], subject);
  const recordings: Attempt['recordings'] = [];
  // Batches double, so a right program keeps every core busy, and a wrong one is not run much further than needed.
  for (let start = 0; start < trials.length; start = 2 * start + 1) {
    const batch = trials.slice(start, 2 * start + 1);
    for (const [index, tried] of (await Promise.all(batch.map(attemptAt))).entries()) {
      if (tried.verdict) return { ...tried, shrunk: () => shrink(explorer, batch[index] as Trial, tried, attemptAt) };
      recordings.push(...tried.recordings);
    }
  }
  return { recordings };
}
