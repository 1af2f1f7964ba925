/** What an input can have or lack. The examples agree on each feature that none of them has. */

/**
 * What becomes of an input with a feature that no example has. With a `barred` one it is never used. An `edge` is listed
 * for the author to accept, and so is a `far` one, but only if it catches a mutant. A `corner` is as good as any input.
 */
export type Standing = 'barred' | 'edge' | 'far' | 'corner';

/** `it` is the part of the input that has the feature. A barred feature is worded as what the examples agree on. */
const table = {
  unlike: ['barred', 'it keeps its form'],
  falls: ['barred', 'it is sorted'],
  rises: ['barred', 'it is sorted, the greatest first'],
  ties: ['barred', 'it is never the same twice'],
  ragged: ['barred', 'the rows of it have one length'],
  oblong: ['barred', 'it is square'],
  uneven: ['barred', 'it is as long as other'],
  miscounts: ['barred', 'it is the length of other'],
  exceeds: ['barred', 'it is from 0 to the length of other'],
  flat: ['barred', 'it and the next two could be the sides of a triangle'],
  inexact: ['barred', 'fractions are printed with few digits'],

  empty: ['edge', 'it is empty'],
  single: ['edge', 'it has one item'],
  length: ['edge', 'it has another length'],
  zero: ['edge', 'it is 0'],
  negative: ['edge', 'it is negative'],
  fraction: ['edge', 'it has a fraction'],
  repeats: ['edge', 'it has an item twice'],
  same: ['edge', 'all items of it are the same'],
  equal: ['edge', 'it equals other'],
  absent: ['edge', 'it is not in other'],
  present: ['edge', 'it is in other'],
  larger: ['far', 'it is larger than in any example'],
  smaller: ['far', 'it is smaller than in any example'],
  multiple: ['far', 'it is no multiple of what the examples are'],
  sparse: ['far', 'it has an item far above its length'],
  above: ['far', 'it is more than other'],
  below: ['far', 'it is less than other'],
  unknown: ['far', 'it is none of the known words'],
  // Which of its places counts may be left open.
  twice: ['far', 'it is in other twice'],
  spaces: ['far', 'it begins or ends with spaces'],
  letterless: ['far', 'it has no letters'],
  result: ['far', 'it gives another kind of result'],
  wording: ['far', 'it shows words that are not in the handout'],

  lowest: ['corner', 'it is below every item of other'],
  highest: ['corner', 'it is above every item of other'],
  first: ['corner', 'it is the first item of other'],
  last: ['corner', 'it is the last item of other'],
  inner: ['corner', 'it is an inner item of other'],
  between: ['corner', 'it is between two items of other'],

  whole: ['corner', 'it is the length of other'],
  negatives: ['corner', 'all items of it are negative'],
  distinct: ['corner', 'no item of it is repeated'],
  thrice: ['corner', 'it has an item three times'],
  pairs: ['corner', 'it has two items twice'],
  apart: ['corner', 'it has the same item in places apart'],
  ascending: ['corner', 'it is in order'],
  descending: ['corner', 'it is in reverse order'],
  mixed: ['corner', 'it is long, and in no order'],
  noList: ['corner', 'it is an empty list'],
  noTuple: ['corner', 'it is an empty tuple'],
  two: ['corner', 'it has two items'],
} as const satisfies Record<string, [Standing, string]>;

export type Kind = keyof typeof table;
export const kinds = Object.keys(table) as Kind[];

/** A part of an input, such as an argument, the items of a list, or the lines typed at a prompt. */
export interface Site {
  /** Unique within the input. */
  path: string;
  /** As a sentence has it. */
  name: string;
  /** The argument or the prompt that it lies in, as `--accept` has it. */
  label: string;
  clues?: { meets: number[] };
}

export interface Feature {
  key: string;
  /** What `--accept` takes. Features of one kind in one argument share it. */
  id: string;
  kind: Kind;
  standing: Standing;
  says: string;
  site: Site;
}

export const keyOf = (site: Site, kind: Kind, other?: Site): string => `${kind} ${site.path} ${other?.path ?? ''}`;

export function featureOf(site: Site, kind: Kind, other?: Site): Feature {
  const [standing, words] = table[kind];
  const says = words.replace(/\bit\b|\bother$/g, (word) => (word === 'it' ? site.name : (other?.name ?? word)));
  return { key: keyOf(site, kind, other), id: `${kind}:${site.label}`, kind, standing, says, site };
}

export const standingOf = (kind: Kind): Standing => table[kind][0];
export const isEdge = ({ standing }: Feature): boolean => standing === 'edge' || standing === 'far';
