/** Which attempts a student has, and in which order. Times decide where both have one, and otherwise arrival does. */
import { type Attempt, unkeptWork, unreadWork } from '../folder/facts.js';
import { compareTimes } from '../time/clock.js';

export interface Arrival {
  /** The input is the whole class, or is added to it, or is one student's work that is added. */
  as: 'whole' | 'added' | 'alone';
  run: number;
  zone: string;
  /** From --time. */
  time?: string | undefined;
}

/** NaN, for which no comparison holds, unless both times count. */
const order = (a: Attempt, b: Attempt, zone: string): number =>
  a.time && b.time && !a.isReplaced && !b.isReplaced ? compareTimes(a.time, b.time, zone) : Number.NaN;

/** Puts `attempt` where `old` is, or else last, as far as the times allow. */
export function withAttempt(attempts: Attempt[], old: Attempt | undefined, attempt: Attempt, zone: string): Attempt[] {
  const others = attempts.filter((other) => other !== old);
  const earliest = others.findLastIndex((other) => order(other, attempt, zone) < 0) + 1;
  const later = others.findIndex((other) => order(other, attempt, zone) > 0);
  const wanted = Math.max(earliest, old ? attempts.indexOf(old) : others.length);
  return others.toSpliced(later < 0 ? wanted : Math.min(later, wanted), 0, attempt);
}

/** The attempt that this one only repeats. Equal files are not enough, since a student may go back to earlier ones. */
function repeatedBy(attempt: Attempt, attempts: Attempt[], { as, zone, time }: Arrival): Attempt | undefined {
  const same = attempts.filter(({ work }) => work === attempt.work);
  const at = (when: string | undefined): Attempt | undefined =>
    same.find((other) => when && other.time && compareTimes(other.time, when, zone) === 0);
  if (attempt.time) return at(attempt.time) ?? same.findLast((other) => !other.time);
  if (attempt.serial)
    return same.find(({ serial }) => serial === attempt.serial) ?? same.findLast(({ serial }) => !serial);
  if (as === 'whole') return same.at(-1);
  // A download knows nothing of work that was sent in beside it.
  const latest = [attempts.at(-1), as === 'added' && attempts.findLast(({ isAlone }) => !isAlone)];
  return at(time) ?? same.findLast((other) => latest.includes(other));
}

/** Gives all of a student's attempts, the earliest first, and those of them that are the input's. */
export function mergeAttempts(
  kept: Attempt[],
  arrived: Attempt[],
  arrival: Arrival,
): { attempts: Attempt[]; own: Attempt[] } {
  const { as, run, zone } = arrival;
  // What we could not read, or what 1.0.0 graded, is most likely the very work that now comes with its files.
  const outdated = arrived.length === 0 ? [] : as === 'whole' ? [unreadWork, unkeptWork] : [unreadWork];
  let attempts = kept.filter(({ work }) => !outdated.includes(work));
  const own: Attempt[] = [];
  for (const attempt of arrived) {
    const candidates = attempts.filter((other) => !own.includes(other));
    const known = repeatedBy(attempt, candidates, arrival);
    const merged: Attempt = {
      ...(known ?? { work: attempt.work, came: run, added: as !== 'whole', isAlone: as === 'alone' }),
      ...Object.fromEntries(Object.entries(attempt).filter(([, value]) => value !== undefined)),
      ...(attempt.time && { isTimeGiven: undefined }),
      isReplaced: undefined,
    };
    attempts = withAttempt(attempts, known, merged, zone);
    own.push(merged);
  }
  return as === 'whole' ? overEarlierInputs(attempts, own, run) : { attempts, own };
}

/** The whole class's download says what was handed in last, whatever an earlier one said. Added work stays. */
function overEarlierInputs(attempts: Attempt[], own: Attempt[], run: number): { attempts: Attempt[]; own: Attempt[] } {
  const last = attempts.findLast((attempt) => own.includes(attempt));
  const displaced = last ? attempts.slice(attempts.indexOf(last) + 1).filter(({ added }) => !added) : [];
  if (!last || displaced.length === 0) return { attempts, own };
  const restored = { ...last, came: run };
  const earlier = displaced.map((attempt) => ({ ...attempt, isReplaced: attempt.time !== undefined }));
  return {
    attempts: attempts.flatMap((attempt) =>
      attempt === last ? [...earlier, restored] : displaced.includes(attempt) ? [] : [attempt],
    ),
    own: own.map((attempt) => (attempt === last ? restored : attempt)),
  };
}
