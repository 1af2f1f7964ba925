/** Applies a late policy to Gradescope's results.json, by the times in its submission_metadata.json. */
import * as z from 'zod';
import { sum } from '../../core/grade/score.js';
import { describeLateness } from '../../course/decisions/describe.js';
import { daysLate, type LatePolicy, latePenalty } from '../../course/decisions/late.js';

/** With no due time of its own, it takes Gradescope's. */
export type BundlePolicy = Omit<LatePolicy, 'due'> & { due?: string | undefined };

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

/** A student's own due time is an extension or their section's. A group has the latest of its members'. */
function dueOf({ assignment, users }: z.infer<typeof metadataSchema>, policy: BundlePolicy): string | undefined {
  const usual = assignment?.due_date ?? undefined;
  const dueFor = (own: string | null | undefined): string | undefined =>
    own && Date.parse(own) !== Date.parse(usual ?? '') ? own : (policy.due ?? usual);
  return (users?.length ? users : [{ assignment }])
    .flatMap((user) => dueFor(user.assignment?.due_date) ?? [])
    .sort((a, b) => Date.parse(a) - Date.parse(b))
    .at(-1);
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
  const penalty = Math.min(results.score, latePenalty(terms, handedIn, maxScore));
  if (penalty === 0) return noted('', 0);
  const left = `Your score is ${sum([results.score, -penalty])} of ${maxScore}. The scores below are before that cost.`;
  return noted(`${describeLateness(handedIn, daysLate(terms, handedIn), penalty)} ${left}`, penalty);
}
