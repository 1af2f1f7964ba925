/** Finds how a correct program draws without replacement, from what it shows with the picks in other orders. */
import type { Pool, Script } from '../model/assignment.js';
import type { Job } from '../model/job.js';
import type { Recording, Runner } from '../model/recording.js';
import { groupBy } from '../support/lists.js';
import { dealingWays } from './dealing.js';
import { type DrawMapping, jobFor, playerFor } from './play.js';

export const wordsIn = ({ turns, returned, checks, inspected }: Recording): string[] =>
  [...turns.map(({ printed }) => printed), JSON.stringify([returned, checks.map(({ value }) => value), inspected])]
    .join('\n')
    .match(/[\p{L}\p{N}]+|\p{S}/gu) ?? [];

/** How many words, and runs of two and three words, the two have in common. */
export function likeness(a: string[], b: string[]): number {
  const runsIn = (words: string[]): Map<string, string[]> =>
    groupBy(
      words.flatMap((_, at) => [1, 2, 3].map((length) => `${length} ${words.slice(at, at + length)}`)),
      (run) => run,
    );
  const theirs = runsIn(b);
  return [...runsIn(a)].reduce((sum, [run, { length }]) => sum + Math.min(length, theirs.get(run)?.length ?? 0), 0);
}

export const rotated = (picks: number[], by: number): number[] => [...picks.slice(by), ...picks.slice(0, by)];

/** The first of those with the highest score. */
export async function best<T>(choices: T[], scoreOf: (choice: T) => Promise<number>): Promise<T | undefined> {
  const scores = await Promise.all(choices.map(scoreOf));
  return choices[scores.indexOf(Math.max(...scores))];
}

/** The way in which the solution gets the picks that a case has written down. */
export async function wayOfDealing(run: Script, job: Job, runner: Runner): Promise<DrawMapping> {
  const ways = dealingWays(run.draws, (await runner.run(job, playerFor(run))).draws);
  const plain: DrawMapping = (same) => same;
  if (ways.length === 0) return plain;
  const jobWith = (change: (pool: Pool) => number[]): Job => ({
    ...job,
    draws: jobFor({ ...run, draws: run.draws.map((pool) => ({ ...pool, picks: change(pool) })) }).draws,
  });
  const jobs = [
    job,
    jobWith(({ picks }) => rotated(picks, 1)),
    jobWith(({ picks, items }) => picks.map((pick) => (pick + 1) % items.length)),
  ];
  // Under the right way, the same picks in another order show alike, and other picks do not.
  const way = await best([plain, ...ways], async (mapping) => {
    const runs = await Promise.all(jobs.map((each) => runner.run(mapping(each), playerFor(run))));
    const [own = [], reordered = [], other = []] = runs.map(wordsIn);
    return likeness(own, reordered) - likeness(own, other);
  });
  return way ?? plain;
}
