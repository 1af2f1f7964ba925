/** Other draws than the examples', where that cannot depend on the way in which a program draws. */
import { isVague, type Pool } from '../../core/model/assignment.js';
import type { Recording } from '../../core/model/recording.js';
import { type Random, shuffled } from '../../core/support/random.js';
import type { Example } from './examples.js';
import { pick } from './shapes/shape.js';

const mostPicks = 30;
const picksIn = (pools: Pool[]): number => pools.flatMap(({ picks }) => picks).length;

/** Each pick is one draw from the whole of its pool. A shuffle, a deal or a draw that is thrown away is not. */
function isPlain({ script: { draws: pools }, recording: { draws } }: Example): boolean {
  const sizes = pools.flatMap(({ items, picks }) => picks.map(() => items.length));
  return (
    !pools.some(isVague) &&
    draws.length === sizes.length &&
    draws.every(({ range, shuffle }, index) => !shuffle && (range ?? sizes[index]) === sizes[index])
  );
}

export class Chance {
  private readonly arePlain: boolean;
  /** With one pool, a run may draw more often than any example, or less. */
  private readonly isOpen: boolean;
  private readonly repeats: boolean;

  constructor(private readonly examples: Example[]) {
    const pools = examples.flatMap(({ script }) => script.draws);
    this.arePlain = examples.every(isPlain);
    this.isOpen =
      this.arePlain &&
      examples.every(({ script }) => script.draws.length === 1) &&
      pools.every(({ items }) => String(items) === String(pools[0]?.items));
    this.repeats = pools.some(({ picks }) => new Set(picks).size < picks.length);
  }

  make(random: Random): Pool[] {
    const { draws } = pick(this.examples, random).script;
    if (!this.arePlain) return draws;
    return draws.map(({ items, picks }) => {
      const count = this.isOpen ? mostPicks : picks.length;

      const made = Array.from({ length: count }, () =>
        random(4) === 0 ? pick([0, items.length - 1], random) : random(items.length),
      );
      if (this.repeats) return { items, picks: made };
      const rest = shuffled([...items.keys()].slice(0, 2 * mostPicks), random);
      return { items, picks: [...new Set([...made, ...rest])].slice(0, count) };
    });
  }

  /** The pools with the picks that the run used. Undefined if it drew in a way that no example does. */
  usedIn(pools: Pool[], { draws }: Recording): Pool[] | undefined {
    if (draws.some(({ unscripted }) => unscripted)) return undefined;
    if (this.isOpen && draws.length <= picksIn(pools))
      return draws.length === 0
        ? []
        : pools.map(({ items, picks }) => ({ items, picks: picks.slice(0, draws.length) }));
    const isLike = ({ script, recording }: Example): boolean =>
      picksIn(script.draws) === picksIn(pools) && recording.draws.length === draws.length;
    return this.examples.some(isLike) ? pools : undefined;
  }
}
