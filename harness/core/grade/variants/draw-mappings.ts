/** Other ways in which a program may turn draws into an item, given how it was seen to draw. */

import { leastOf, type Pool } from '../../model/assignment.js';
import type { Draw } from '../../model/job.js';
import type { RecordedDraw } from '../../model/recording.js';
import type { DrawMapping } from '../../play/play.js';
import { groupBy } from '../../support/lists.js';
export interface FairWay {
  mapping: DrawMapping;
  /** A case must pass under this one too, since the first alone could let a wrong range pass by luck. */
  proof?: DrawMapping;
  /** How many draws the program must then make at least. */
  leastDraws?: number;
}

const scales = [100, 1000, 10_000, 100_000, 1_000_000];
const mostSplits = 6;
const mostForEach = 100;

/** Changes each draw from a pool of `count` items. */
const each =
  (count: number | undefined, change: (draw: Draw) => Draw[]): DrawMapping =>
  (job) =>
    job.repeat > 1
      ? job
      : { ...job, draws: job.draws.flatMap((draw) => (draw.count === (count ?? draw.count) ? change(draw) : [draw])) };

const rotated = (by: number): DrawMapping =>
  each(undefined, ({ index, count }) => [{ index: (((index + by) % count) + count) % count, count }]);

/**
 * Each of these maps the outcomes one to one, so none can hide an item that never comes up.
 * `picksLast` says whether some case has the pool's last item drawn.
 */
export function fairWays(pools: Pool[], draws: RecordedDraw[], picksLast: boolean): FairWay[] {
  const [[pool], [first]] = [pools, draws];
  if (!pool || !first) return [];
  if (draws.some(({ shuffle }) => shuffle)) return [{ mapping: (job) => ({ ...job, shuffleTo: 'last' }) }];
  const count = pool.items.length;
  const { range } = first;
  const least = leastOf(pool);
  const coversAll = (range ?? count) === count;
  const fromTheEnd = each(undefined, (draw) => [{ ...draw, index: draw.count - 1 - draw.index }]);
  const drawsForEach = Math.round(draws.length / pools.flatMap(({ picks }) => picks).length);
  const firstUnused: DrawMapping = (job) => ({ ...job, draws: [...job.draws.slice(0, 1), ...job.draws] });
  return [
    // Counting a list from -1 gives its last item. Counting numbers so gives one that is too small, unless a case shows otherwise.
    ...(coversAll && (least === undefined || picksLast) ? [{ mapping: rotated(1) }] : []),
    ...(coversAll ? [{ mapping: fromTheEnd }] : []),
    ...inOtherOrders(pools).map((mapping) => ({ mapping })),
    ...(draws.length > 1
      ? [{ mapping: firstUnused }, { mapping: each(undefined, (draw) => [draw, draw]) }, ...inStages(count, draws)]
      : []),
    ...(drawsForEach > 2 && drawsForEach <= mostForEach ? [{ mapping: lastOf(drawsForEach) }] : []),
    ...(range === undefined ? scales : [range])
      .filter((scale) => scale >= 2 * count)
      .map((scale) => byRemainder(count, scale)),
    ...(range === undefined ? [2 ** Math.ceil(Math.log2(count))] : [range])
      .filter((size) => size > count)
      .flatMap((size) => throwingAway(count, size)),
  ];
}

/** Ways that are not fair. If a case passes under one, the range of the draw is its mistake. */
export function wrongWays(pool: Pool, { range, low }: RecordedDraw): DrawMapping[] {
  const count = pool.items.length;
  const least = leastOf(pool);
  const outOf = (size: number, shift = 0): DrawMapping =>
    each(count, ({ index }) => [{ index: Math.max(0, Math.min(index + shift, size - 1)), count: size }]);
  const shifts = least === undefined || low === least ? [] : [...new Set([least - (low ?? least + 1), 1, -1])];
  if (range === count) return shifts.map(rotated);
  if (range !== undefined) return [outOf(range), ...shifts.slice(0, 1).map((shift) => outOf(range, shift))];
  return [
    outOf(count + 1),
    ...(least ? [outOf(count + 1, least)] : []),
    ...(count > 2 ? [outOf(count - 1)] : []),
    ...shifts.map(rotated),
  ];
}

/** A short list in the program's own order, and pools that are drawn from in another order. */
function inOtherOrders(pools: Pool[]): DrawMapping[] {
  const counts = [...new Set(pools.map(({ items }) => items.length))];
  const isList = (count: number): boolean =>
    pools.some((pool) => pool.items.length === count && leastOf(pool) === undefined);
  const reordered = (order: number[]): DrawMapping =>
    each(order.length, (draw) => [{ ...draw, index: order[draw.index] ?? 0 }]);
  const ofThree = [
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
  ];
  const alone = counts.flatMap((count) => [
    ...(counts.length > 1 ? [each(count, (draw) => [{ ...draw, index: count - 1 - draw.index }])] : []),
    ...(count === 3 && isList(count) ? ofThree.map(reordered) : []),
  ]);
  // Each round has one stretch of draws from each pool.
  const backwards: DrawMapping = (job) => {
    const stretches: Draw[][] = [];
    for (const draw of job.draws)
      if (stretches.at(-1)?.[0]?.count !== draw.count || !stretches.at(-1)?.push(draw)) stretches.push([draw]);
    const rounds = groupBy([...stretches.entries()], ([index]) => Math.floor(index / counts.length));
    return { ...job, draws: [...rounds.values()].flatMap((round) => round.reverse().flatMap(([, draws]) => draws)) };
  };
  return counts.length > 1
    ? [
        ...alone,
        backwards,
        ...alone.map(
          (mapping): DrawMapping =>
            (job) =>
              backwards(mapping(job)),
        ),
      ]
    : alone;
}

/** A die that tumbles: only the last of several draws counts. The others give another item. */
const lastOf = (draws: number): DrawMapping =>
  each(undefined, ({ index, count }) =>
    Array.from({ length: draws }, (_, at) => ({ index: at === draws - 1 ? index : (index + 1) % count, count })),
  );

/** As in `int(random() * 1000) % count`. */
function byRemainder(count: number, scale: number): FairWay {
  const rounds = Math.floor(scale / count);
  const from = (offset: number): DrawMapping =>
    each(count, ({ index }) => [
      { index: ((Math.floor(((index + 0.5) / count) * rounds) + offset) % rounds) * count + index, count: scale },
    ]);
  return { mapping: from(0), proof: from(Math.floor(rounds / 3) + 1) };
}

/** Drawing from too many, and again until the outcome is one of the items. The spare outcomes lie at one end or the other. */
function throwingAway(count: number, size: number): FairWay[] {
  const after = (spare: number, shift: number): FairWay => ({
    mapping: each(count, ({ index }) => [
      { index: spare, count: size },
      { index: index + shift, count: size },
    ]),
    leastDraws: 2,
  });
  return [after(size - 1, 0), after(0, size - count)];
}

/** Drawing a row and then a column, or a number digit by digit. */
function inStages(count: number, draws: RecordedDraw[]): FairWay[] {
  const ranges = draws.map(({ range }) => range ?? 0);
  const product = (sizes: number[]): number => sizes.reduce((all, size) => all * size, 1);
  const seen = [2, 3, 4]
    .map((stages) => ranges.slice(0, stages))
    .find((sizes) => sizes[0] !== count && product(sizes) === count);
  const factors = Array.from({ length: ranges[0] ? 0 : Math.min(count >> 1, 100) - 1 }, (_, index) => index + 2).filter(
    (size) => count % size === 0,
  );
  const splits = seen ? [seen] : factors.slice(0, mostSplits).map((size) => [size, count / size]);
  const digits = (sizes: number[], index: number): Draw[] =>
    sizes.map((size, at) => ({ index: Math.floor(index / product(sizes.slice(at + 1))) % size, count: size }));
  return splits.flatMap((sizes) => [
    { mapping: each(count, ({ index }) => digits(sizes, index)) },
    { mapping: each(count, ({ index }) => digits(sizes.toReversed(), index).reverse()) },
  ]);
}
