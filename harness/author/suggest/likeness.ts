/** What some examples agree on, and more values that agree with them. */
import type { Value } from '../../core/model/value.js';
import type { Random } from '../../core/support/random.js';
import { type Feature, featureOf, isEdge, type Kind, keyOf, type Site, standingOf } from './features.js';
import { recordShape } from './shapes/records.js';
import { distinct, type Making, type Order, type Scalar, type Shape } from './shapes/shape.js';

/** The features of an input that no example has. */
export interface Difference {
  barred: Feature[];
  edges: Feature[];
  corners: Feature[];
}

const amongItems: Kind[] = ['absent', 'present', 'lowest', 'highest', 'first', 'last', 'inner', 'between', 'twice'];

const mostTurns = 20;

export class Likeness {
  private readonly whole: Shape;
  private readonly seen = new Set<string>();

  /** Each example has a value for each of `parts`. */
  constructor(parts: Shape[], examples: Value[][]) {
    this.whole = recordShape(parts, examples);
    for (const values of examples) this.whole.see(values, (...feature) => this.seen.add(keyOf(...feature)));
  }

  /** With `strays`, it goes beyond the examples in about one way. `used` are values that it should often meet. */
  making(random: Random, strays: boolean, used: Scalar[] = []): Making {
    const chosen = new Map<string, boolean>();
    const may = (site: Site, kind: Kind): boolean => {
      if (this.has(site, kind)) return true;
      if (!strays || standingOf(kind) === 'barred') return false;
      const key = keyOf(site, kind);
      if (!chosen.has(key)) chosen.set(key, random(standingOf(kind) === 'edge' ? 4 : 8) === 0);
      // A list that may have a negative item need not have only those.
      return chosen.get(key) === true && (random(2) === 0 || ['repeats', 'length'].includes(kind));
    };
    return { random, may, used: [...used], lengths: new Map() };
  }

  make(making: Making): Value[] {
    return this.whole.make(making) as Value[];
  }

  simpler(values: Value[]): Value[][] {
    return this.whole.simpler(values) as Value[][];
  }

  reordered(values: Value[], order: Order): Value[] {
    return this.whole.reordered(values, order) as Value[];
  }

  /** The input with its lists backwards, and turned so that each item comes first once, where that makes another. */
  reorderings(values: Value[]): Value[][] {
    const turned =
      (by: number): Order =>
      (items) => [...items.slice(by), ...items.slice(0, by)];
    const orders: Order[] = [
      (items) => items.toReversed(),
      ...Array.from({ length: mostTurns }, (_, by) => turned(by)),
    ];
    return distinct([values, ...orders.map((order) => this.reordered(values, order))]).slice(1);
  }

  differenceOf(values: Value[]): Difference {
    const noted: [Site, Kind, Site?][] = [];
    this.whole.see(values, (...feature) => noted.push(feature));
    const pairs = noted.flatMap(([site, , other]) => (other ? [{ site, other }] : []));
    const isCount = (site: Site, other: Site): boolean =>
      this.has(site, 'whole', other) || this.has(site, 'miscounts', other) ? !this.has(site, 'exceeds', other) : false;
    const isCounted = (list: Site): boolean =>
      pairs.some(({ site, other }) => other === list && isCount(site, other) && !this.has(site, 'miscounts', other));
    const isNews = ([site, kind, other]: (typeof noted)[number]): boolean => {
      if (this.has(site, kind, other)) return false;
      if (kind === 'length') return !isCounted(site);
      if (kind === 'sparse') return !noted.some(([at, also]) => at === site && also === 'repeats');
      // Whether a count is among the items means nothing.
      if (other && amongItems.includes(kind)) return !isCount(site, other);
      return true;
    };
    const features = [...new Map(noted.filter(isNews).map((note) => [keyOf(...note), featureOf(...note)])).values()];
    return {
      barred: features.filter(({ standing }) => standing === 'barred'),
      edges: features.filter(isEdge),
      corners: features.filter(({ standing }) => standing === 'corner'),
    };
  }

  private has(site: Site, kind: Kind, other?: Site): boolean {
    if (kind === 'single' && this.has(site, 'empty')) return true;
    // Lists that neither rise nor fall count as sorted the usual way.
    if (kind === 'rises' && !this.seen.has(keyOf(site, 'falls'))) return true;
    return this.seen.has(keyOf(site, kind, other));
  }
}
