import { isVague, leastOf, type Pool, type Script } from '../model/assignment.js';
import type { Failure } from '../model/finding.js';
import type { RecordedDraw, Recording } from '../model/recording.js';

/** Whether a draw from `range` outcomes can give each of `count` items, by scaling, by a remainder or as one stage of several. */
const mayBeFair = (range: number, count: number): boolean =>
  range % count === 0 || count % range === 0 || range >= 10 * count;

/**
 * The first draw of each pool must be from as many outcomes as the pool has items.
 * It stands apart from `judge`, since only other runs can show that such a draw is not a fair way after all.
 */
export function judgeDraws({ draws: pools }: Script, { draws }: Recording): Failure[] {
  let next = 0;
  for (const pool of pools.filter(({ picks }) => picks.length > 0)) {
    const made = draws.slice(next, next + pool.picks.length);
    const [first] = made;
    const count = pool.items.length;
    if (!first || first.shuffle || first.unscripted) return [];
    if (first.range && !isVague(pool) && !mayBeFair(first.range, count)) return [wrongDraw(pool, first)];
    // After a draw of another size, it is not known which draws belong to the next pool.
    if (made.some(({ range = count }) => range !== count)) return [];
    next += pool.picks.length;
  }
  return [];
}

export const wrongDraw = (pool: Pool, { range, low, at }: RecordedDraw): Failure => ({
  kind: 'draw',
  count: pool.items.length,
  least: leastOf(pool),
  range,
  low,
  at,
});
