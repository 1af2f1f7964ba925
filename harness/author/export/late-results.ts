/** Applies a late policy to Gradescope's results.json, by the times in its submission_metadata.json. */
import * as z from 'zod';
import { sum } from '../../core/grade/score.js';
import { describeLateness } from '../../course/decisions/describe.js';
import { daysLate, type LatePolicy, penaltyFor } from '../../course/decisions/late.js';
import { compareTimes, latestOf } from '../../course/time/clock.js';

/** With no due time of its own, it takes Gradescope's. */
export type BundlePolicy = Omit<LatePolicy, 'due'> & { due?: string | undefined; zone: string };

/** What is read of the results. */
export interface Results {
  score: number;
  output: string;
  extra_data: { graded: boolean; late_penalty?: number | null };
  tests?: { max_score: number }[];
}

const time = z.iso.datetime({ offset: true });
const dates = z.object({ due_date: time.nullish() }).nullish();
const metadataSchema = z.object({
  created_at: time,
  assignment: dates,
  users: z.array(z.object({ assignment: dates })).nullish(),
});

/** The latest of the class's due time and of those that Gradescope gives the student, or any member of their group. */
function dueOf({ assignment, users }: z.infer<typeof metadataSchema>, { due, zone }: BundlePolicy): string | undefined {
  const usual = assignment?.due_date ?? undefined;
  const own = (users ?? []).flatMap((user) => user.assignment?.due_date ?? []);
  const extensions = own.filter((time) => !usual || compareTimes(time, usual, zone) !== 0);
  return latestOf([due ?? usual, ...extensions], zone);
}

export function withLatePolicy(results: Results, policy: BundlePolicy, metadata: unknown): Results {
  if (!results.extra_data.graded) return results;
  const noted = (note: string, penalty: number | null): Results => ({
    ...results,
    score: sum([results.score, -(penalty ?? 0)]),
    output: note ? `${note}\n\n${results.output}` : results.output,
    extra_data: { ...results.extra_data, late_penalty: penalty },
  });
  const { data } = metadataSchema.safeParse(metadata);
  const due = data && dueOf(data, policy);
  if (!data || !due) {
    const lack = data ? 'gave no due time' : 'gave no times that can be read';
    return noted(`The late policy was not applied, because Gradescope ${lack}. Please tell your instructor.`, null);
  }
  const [terms, handedIn] = [{ ...policy, due }, data.created_at];
  const maxScore = sum((results.tests ?? []).map((test) => test.max_score));
  const days = daysLate(terms, handedIn, policy.zone);
  const penalty = Math.min(results.score, penaltyFor(terms, days, maxScore));
  if (penalty === 0) return noted('', 0);
  const left = `Your score is ${sum([results.score, -penalty])} of ${maxScore}. The scores below are before that cost.`;
  return noted(`${describeLateness(handedIn, days, penalty)} ${left}`, penalty);
}
