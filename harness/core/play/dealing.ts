/** The ways to draw without replacement, each as the draws that give a pool's picks. Items are numbered from 0. */
import type { Pool } from '../model/assignment.js';
import type { Draw } from '../model/job.js';
import type { RecordedDraw } from '../model/recording.js';
import { groupBy } from '../support/lists.js';
import type { DrawMapping } from './play.js';

/** Removes the item that was drawn from those that are left. */
export type Removal = (left: number[], at: number) => void;

const lastFillsGap: Removal = (left, at) => {
  left[at] = left.at(-1) as number;
  left.pop();
};
const closeUp: Removal = (left, at) => void left.splice(at, 1);
const firstFillsGap: Removal = (left, at) => {
  left[at] = left[0] as number;
  left.shift();
};
export const removals = [closeUp, lastFillsGap, firstFillsGap];

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** What a scripted draw gave a program that scaled it to `size`, and one that took a remainder of C's rand(). */
export const scaled = ({ index, count }: Draw, size: number): number => Math.floor(((index + 0.5) * size) / count);
export function remainder(draw: Draw, size: number): number {
  const number = scaled(draw, 2 ** 31);
  return (number - (number % draw.count) + draw.index) % size;
}

/** The draws, each from one item fewer, that give these items. */
export function drawsGiving(items: number[], count: number, remove: Removal): Draw[] {
  const left = upTo(count);
  return items.map((item) => {
    const draw = { index: left.indexOf(item), count: left.length };
    remove(left, draw.index);
    return draw;
  });
}

/** The items that such draws give. */
export function itemsGiven(outcomes: number[], count: number, remove: Removal): number[] {
  const left = upTo(count);
  return outcomes.map((at) => {
    const item = left[at] as number;
    remove(left, at);
    return item;
  });
}

/** The picks, and then every other item. */
export function withRest(picks: number[], count: number): number[] {
  const picked = new Set(picks);
  return [...picks, ...upTo(count).filter((item) => !picked.has(item))];
}

type Deal = (picks: number[], count: number) => Draw[];

/** Each place in turn is swapped with any place at all. */
export const swappingWithAny: Deal = (order, count) =>
  drawsGiving(order, count, firstFillsGap).map(({ index }, place) => ({ index: place + index, count }));

/** Each place in turn is swapped with one before it, or stays. */
const growing: Deal = (order, count) => {
  const places = [...order];
  const lastFirst = upTo(count)
    .reverse()
    .map((item) => {
      const index = places.indexOf(item);
      lastFillsGap(places, index);
      return { index, count: item + 1 };
    });
  return lastFirst.reverse();
};

/** The items are sorted by a number drawn for each. */
const byKeys: Deal = (order, count) => upTo(count).map((item) => ({ index: order.indexOf(item), count }));

const shrinking = removals.map(
  (remove): Deal =>
    (items, count) =>
      drawsGiving(items, count, remove),
);
/** A draw from one item decides nothing, and many programs leave it out. */
const withoutIdleDraw =
  (deal: Deal): Deal =>
  (order, count) =>
    deal(order, count).filter((draw) => draw.count > 1);
/** A shuffle of all the items, of which the program then takes the first or the last. */
const fromEitherEnd = (shuffle: Deal): Deal[] => [
  (picks, count) => shuffle(withRest(picks, count), count),
  (picks, count) => shuffle(withRest(picks, count).reverse(), count),
];

/** A hook is given its draws in a variable of the environment. */
const mostShuffled = 5000;
/** With fewer items, one of the many shuffles would give a single pick by luck. */
const leastForOnePick = 10;

/** The ways that fit how the program was seen to draw from this pool. */
function dealsFor({ items: { length: count }, picks }: Pool, made: RecordedDraw[]): Deal[] {
  const drawn = new Set(picks).size;
  const times = (range?: number): number => made.filter((draw) => draw.range === range && !draw.unscripted).length;
  const [shrinks, unseen] = [times(count) > 0 && times(count - 1) > 0, times(undefined)];
  // A hook tells of only 100 draws beyond its script.
  const many = Math.min(count - 1, 100);
  // A shuffle makes its draws with no read between them, unlike the rolls of a die in a game.
  const atOnce = Math.max(0, ...[...groupBy(made, ({ turn }) => turn).values()].map(({ length }) => length));
  const mayShuffle = count <= mostShuffled && atOnce >= many && (drawn > 1 || count >= leastForOnePick);
  const inPlace = shrinks || times(2) * times(3) > 0 || unseen >= many ? [...shrinking, growing] : [];
  const shuffles = [
    ...inPlace.map(withoutIdleDraw),
    ...(times(count) >= many || unseen >= many ? [swappingWithAny, byKeys] : []),
    // These differ from the first only in what they leave for a later draw.
    ...(made.length >= count ? inPlace : []),
  ];
  return [
    ...(drawn > 1 && (shrinks || unseen >= drawn) ? shrinking : []),
    ...(mayShuffle ? shuffles.flatMap(fromEitherEnd) : []),
  ];
}

export function poolsIn(draws: Draw[]): Draw[][] {
  const pools: Draw[][] = [];
  for (const draw of draws) if (draw.opensPool || !pools.at(-1)?.push(draw)) pools.push([draw]);
  return pools;
}

/** Deals each pool of one of these sizes. A pick that is repeated is one that a program must draw again. */
const dealing =
  (deal: Deal, counts: number[]): DrawMapping =>
  (job) => {
    const draws = poolsIn(job.draws).flatMap((pool) => {
      const { count, opensPool } = pool[0] as Draw;
      if (!counts.includes(count)) return pool;
      const dealt = deal([...new Set(pool.map(({ index }) => index))], count);
      return dealt.map((draw, at) => (opensPool && at === 0 ? { ...draw, opensPool } : draw));
    });
    return { ...job, draws };
  };

/** The ways in which a program that made these draws may be drawing from the pools without replacement. */
export function dealingWays(pools: Pool[], made: RecordedDraw[]): DrawMapping[] {
  const counts = [...new Set(pools.map(({ items }) => items.length))];
  const choices = (count: number): number[][] => (counts.length > 1 ? [[count], counts] : [counts]);
  return counts.flatMap((count) => {
    const alike = pools.filter(({ items }) => items.length === count);
    const pool = alike.reduce((most, other) => (other.picks.length > most.picks.length ? other : most));
    const isShuffled = made.some(({ shuffle, range }) => shuffle && range === count);
    if (!isShuffled) return dealsFor(pool, made).flatMap((deal) => choices(count).map((some) => dealing(deal, some)));
    if (pool.picks.length < 2 || count > mostShuffled) return [];
    return fromEitherEnd(shrinking[0] as Deal).flatMap((deal) =>
      choices(count).map(
        (some): DrawMapping =>
          (job) => ({ ...dealing(deal, some)(job), shuffleTo: 'drawn' }),
      ),
    );
  });
}
