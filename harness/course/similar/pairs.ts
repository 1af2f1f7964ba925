/**
 * Ranks pairs by the fingerprints that they share. Dolos's own Pair is not used: it takes time with the square of
 * both the class and the file, and miscounts what was left out.
 */
import { groupBy } from '../../core/support/lists.js';
import type { Print, Span } from './prints.js';

export interface Work {
  /** In the order of the source. */
  prints: Print[];
  /** The same for those who handed it in together. */
  team: string;
}

export interface Pair<T> {
  a: T;
  b: T;
  /** The share of the two works' fingerprints that are in both, from 0 to 1. */
  similarity: number;
  shared: number;
}

/** Less than a few statements in common says nothing. */
const leastShared = 4;
/** In a very small class, a copy or two is already most of it. */
const leastCommon = 4;

/** Leaves out what the course handed out, and what more than half of the class has. */
export function withoutCommon<T extends Work>(works: T[], handedOut: Set<number>): T[] {
  const teams = [...groupBy(works, ({ team }) => team).values()];
  const holders = new Map<number, number>();
  for (const [first] of teams) for (const hash of hashesOf(first as T)) holders.set(hash, (holders.get(hash) ?? 0) + 1);
  const most = Math.max(teams.length / 2, leastCommon - 1);
  const isOwn = ({ hash }: Print): boolean => !handedOut.has(hash) && (holders.get(hash) ?? 0) <= most;
  return works.map((work) => ({ ...work, prints: work.prints.filter(isOwn) }));
}

const hashesOf = ({ prints }: Work): number[] => [...new Set(prints.map(({ hash }) => hash))];

/** The most alike first. */
export function closestPairs<T extends Work>(works: T[], most: number): Pair<T>[] {
  const hashes = works.map(hashesOf);
  const earlier = new Map<number, number[]>();
  const best = (all: Pair<T>[]): Pair<T>[] =>
    all.sort((x, y) => y.similarity - x.similarity || y.shared - x.shared).slice(0, most);
  let pairs: Pair<T>[] = [];
  for (const [index, b] of works.entries()) {
    const own = hashes[index] ?? [];
    const counts = new Uint32Array(index);
    for (const hash of own) {
      const holders = earlier.get(hash) ?? [];
      for (const other of holders) counts[other] = (counts[other] ?? 0) + 1;
      holders.push(index);
      earlier.set(hash, holders);
    }
    for (const [other, shared] of counts.entries()) {
      const a = works[other] as T;
      if (shared >= leastShared && a.team !== b.team)
        pairs.push({ a, b, shared, similarity: (2 * shared) / (own.length + (hashes[other]?.length ?? 0)) });
    }
    if (pairs.length > 4 * most) pairs = best(pairs);
  }
  return best(pairs);
}

export type Match = Record<'a' | 'b', Span>;

/** Lines that may lie between two fingerprints of one match. */
const widestGap = 3;
const continues = (span: Span, print: Print): boolean =>
  print.file === span.file && print.from >= span.from && print.from <= span.to + widestGap;
const spanOf = ({ file, from, to }: Print): Span => ({ file, from, to });

/** The passages that two works share, in the order of the first. */
export function matchesOf(a: Work, b: Work): Match[] {
  const unused = groupBy(b.prints, ({ hash }) => hash);
  const matches: Match[] = [];
  for (const print of a.prints) {
    const twins = unused.get(print.hash) ?? [];
    const last = matches.at(-1);
    const next = last && continues(last.a, print) ? twins.findIndex((other) => continues(last.b, other)) : -1;
    const [twin] = twins.splice(Math.max(next, 0), 1);
    if (!twin) continue;
    if (last && next >= 0) [last.a.to, last.b.to] = [Math.max(last.a.to, print.to), Math.max(last.b.to, twin.to)];
    else matches.push({ a: spanOf(print), b: spanOf(twin) });
  }
  return matches;
}
