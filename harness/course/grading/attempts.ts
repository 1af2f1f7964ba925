import { type Attempt, unkeptWork, unreadWork } from '../folder/facts.js';

const isSame = (a: Attempt, b: Attempt): boolean =>
  a.work === b.work && (!a.time || !b.time || Date.parse(a.time) === Date.parse(b.time));
const isAfter = (a: Attempt, b: Attempt): boolean => Date.parse(a.time ?? '') > Date.parse(b.time ?? '');

/**
 * A student's attempts once those of an input have joined them, the earliest first. Times decide the order where
 * both have one, and otherwise what came later is later. Without `add`, the input replaces any earlier input that
 * was also given without it, whose attempts are kept as earlier ones.
 */
export function mergeAttempts(kept: Attempt[], arrived: Attempt[], add: boolean): Attempt[] {
  // What we could not read, or what 1.0.0 graded, is most likely the very work that now comes with its files.
  const outdated = arrived.length === 0 ? [] : add ? [unreadWork] : [unreadWork, unkeptWork];
  const attempts = kept.filter(({ work }) => !outdated.includes(work));
  const isReplaced = (attempt: Attempt): boolean =>
    !add && !attempt.added && !attempt.time && !arrived.some((other) => isSame(attempt, other));
  for (const attempt of arrived) {
    const index = attempts.findIndex((other) => isSame(attempt, other));
    const known = attempts[index];
    const merged: Attempt = {
      ...attempt,
      time: attempt.time ?? known?.time,
      late: attempt.late ?? known?.late,
      origin: attempt.origin ?? known?.origin,
      added: known ? known.added : add || undefined,
    };
    if (known) attempts.splice(index, 1);
    const later = attempts.findIndex((other) => isAfter(other, merged));
    const earliest = attempts.findLastIndex((other) => isReplaced(other) || isAfter(merged, other)) + 1;
    attempts.splice(later >= 0 ? later : known ? Math.max(index, earliest) : attempts.length, 0, merged);
  }
  return attempts;
}
