import { distance } from 'fastest-levenshtein';

const simplify = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');
const sorted = (name: string): string => [...name].sort().join('');

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = simplify(name);
  let best: string | undefined;
  let bestDistance = Math.floor(wanted.length / 4) + (wanted.length > 2 ? 1.5 : 0.5);
  for (const candidate of candidates) {
    const other = simplify(candidate);
    const edits = distance(wanted, other);
    // Two swapped letters are one slip of the fingers.
    const slips = edits === 2 && sorted(wanted) === sorted(other) ? 1 : edits;
    if (slips < bestDistance) [best, bestDistance] = [candidate, slips];
  }
  return best;
}

/** A sentence to append to a message, with its leading space; empty when nothing is close. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const near = nearest(name, candidates);
  return near === undefined ? '' : ` Did you mean "${near}"?`;
}
