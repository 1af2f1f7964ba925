/**
 * A way of dealing gives a program other draws than the case's, so wrong dice may pass under it by luck. Where the ranges
 * are not seen to shrink, the program is given draws that are the same to dice and not to a deal, and the other way round.
 */
import type { JudgedRun } from '../../model/finding.js';
import type { Draw } from '../../model/job.js';
import { poolsIn, remainder, scaled, swappingWithAny, upTo } from '../../play/dealing.js';
import { wordsIn } from '../../play/dealt.js';
import { type DrawMapping, jobFor } from '../../play/play.js';
import { someInTurn } from '../../support/lists.js';
import { type Random, seeded } from '../../support/random.js';
import { isSound, type Verdict } from '../verdict.js';

/** Runs the case with these draws in place of one pool's. */
type Probe = (draws: Draw[]) => Promise<{ passes: boolean; shown: string }>;

/** Other draws that have the same outcomes for a program that reads each as one of `size`, or of its own count. */
type Twins = (draws: Draw[], size?: number) => Draw[][];

const fine = 16;
const probes = 10;
const enoughOrders = 4;
/** From more items, C's rand() cannot be given a remainder and its twin. */
const mostItems = 2 ** 14;

/** The low edges of the outcomes, the high ones, and each in turn. A draw that lies on an edge stays, since rounding decides its side. */
const whenScaled: Twins = (draws, size) =>
  [() => 0, () => 1, (at: number) => at % 2].map((sideOf) =>
    draws.map((draw, at) => {
      const count = size ?? draw.count;
      if (((draw.index + 0.5) * count) % draw.count === 0) return draw;
      return { index: scaled(draw, count) * fine + sideOf(at) * (fine - 1), count: count * fine };
    }),
  );

const asRemainders: Twins = (draws, size) => [
  draws.map((draw) => {
    const count = size ?? draw.count;
    return { index: count + remainder(draw, count), count: 2 * count };
  }),
];

const rolls = (length: number, count: number, random: Random): Draw[] =>
  upTo(length).map(() => ({ index: random(count), count }));

/** Closes in on a place between two rows of draws where the run changes. For dice, it lies between two faces. */
async function changesWithinFace(start: Draw[], end: Draw[], sides: number, probe: Probe): Promise<boolean> {
  const count = sides * fine;
  const shownAt = async (row: number[]): Promise<string> => (await probe(row.map((index) => ({ index, count })))).shown;
  let [from = [], to = []] = [start, end].map((draws) => draws.map((draw) => scaled(draw, count)));
  if ((await shownAt(from)) === (await shownAt(to))) return false;
  for (;;) {
    const apart = upTo(from.length).filter((at) => from[at] !== to[at]);
    const [at = 0] = apart;
    const [a, b] = [from[at] as number, to[at] as number];
    if (apart.length === 1 && Math.floor(a / fine) === Math.floor(b / fine)) return true;
    if (apart.length === 1 && Math.abs(a - b) === 1) return false;
    const half = apart[apart.length >> 1];
    const middle = apart.length > 1 ? [...to.slice(0, half), ...from.slice(half)] : from.with(at, (a + b) >> 1);
    if ((await shownAt(middle)) === (await shownAt(from))) from = middle;
    else to = middle;
  }
}

/** Whether the program reads the dealt draws by their own counts, and tells apart some that no die of the pool does. */
async function readsAsDeal(dealt: Draw[], picks: Draw[], probe: Probe): Promise<boolean> {
  const { count } = picks[0] as Draw;
  if (count > mostItems) return true;
  const random = seeded('dice');
  const others = upTo(probes).map(() => rolls(dealt.length, count, random));
  const holds = async (twins: Twins): Promise<boolean> =>
    !(await someInTurn(twins(dealt), async (twin) => !(await probe(twin)).passes));
  const differs = (twins: Twins, draws: Draw[]): Promise<boolean> =>
    someInTurn(twins(draws, count), async (twin) => (await probe(twin)).shown !== (await probe(draws)).shown);
  const asWritten = dealt.map((draw, at) => picks[at] ?? draw);
  return (
    (await someInTurn([whenScaled, asRemainders], holds)) &&
    (await someInTurn([dealt, ...others], (draws) => differs(asRemainders, draws))) &&
    ((await differs(whenScaled, dealt)) ||
      someInTurn([asWritten, ...others.slice(0, 3)], (other) => changesWithinFace(dealt, other, count, probe)))
  );
}

/**
 * Swapping each place with any other does roll dice. But many rolls give one order, and it shows the same for them.
 * `made` is the number of its draws, and `picks` that of the case's.
 */
async function swapsPlaces(dealt: Draw[], made: number, picks: number, probe: Probe): Promise<boolean> {
  const count = dealt.length;
  const random = seeded('swaps');
  const shown = new Set([(await probe(dealt)).shown]);
  for (const _ of upTo(probes)) {
    const draws = [...rolls(made, count, random), ...dealt.slice(made)];
    const order = upTo(count);
    for (const [place, { index }] of draws.entries())
      [order[place], order[index]] = [order[index] as number, order[place] as number];
    const [one, other] = await Promise.all([probe(draws), probe(swappingWithAny(order, count))]);
    if (one.shown !== other.shown) return false;
    if (shown.add(one.shown).size === enoughOrders) return true;
  }
  // A case with a pick for each draw may be one of dice, which can agree by luck if they only say who won.
  return shown.size >= (picks < count - 1 ? 2 : count);
}

/** Whether a case, which made this run under the way, shows that the program rolls no dice from the pools that it deals. */
export async function rollsNoDice(
  { script, recording }: JudgedRun,
  way: DrawMapping,
  under: (mapping: DrawMapping) => Promise<Verdict>,
): Promise<boolean> {
  const written = poolsIn(jobFor(script).draws);
  const left = [...recording.draws];
  for (const [at, dealt] of poolsIn(way(jobFor(script)).draws).entries()) {
    const [made, picks] = [left.splice(0, dealt.length), written[at] as Draw[]];
    const { count } = picks[0] as Draw;
    const shrinks = new Set(made.map(({ range }) => range)).size > 1;
    if (shrinks || JSON.stringify(dealt) === JSON.stringify(picks)) continue;
    const probe: Probe = async (draws) => {
      const verdict = await under((job) => {
        const mapped = way(job);
        const pools = poolsIn(mapped.draws);
        return pools[at]?.length === draws.length ? { ...mapped, draws: pools.with(at, draws).flat() } : mapped;
      });
      const left = verdict.runs.map(({ recording }) => [wordsIn(recording), recording.files]);
      return { passes: isSound(verdict), shown: JSON.stringify([isSound(verdict), left]) };
    };
    const maySwap = dealt.length === count && dealt.every((draw) => draw.count === count);
    if (maySwap && (await swapsPlaces(dealt, made.length, picks.length, probe))) continue;
    if (!(await readsAsDeal(dealt, picks, probe))) return false;
  }
  return true;
}
