/** Who is falling behind, and why. */
import { plural } from '../../core/support/text.js';
import type { Plan } from './plan.js';
import { mean, percentsOf, rounded, type StudentTerm } from './totals.js';
import { titlesOf } from './words.js';

const fall = { recent: 2, leastEarlier: 2, points: 20 };

/** A sentence for each reason. A student who has none is not behind. */
export function whyBehind({ grades, total, lateDaysUsed }: StudentTerm, { warnBelow, lateDays }: Plan): string[] {
  const counted = grades.filter(({ percent }) => percent !== null);
  const missing = counted.filter(({ state }) => state === 'missing');
  const scores = percentsOf(counted.filter(({ state }) => state === 'graded'));
  const [earlier, recent] = [scores.slice(0, -fall.recent), scores.slice(-fall.recent)];
  const isLow = total !== null && rounded(total) < warnBelow;
  const hasFallen = earlier.length >= fall.leastEarlier && mean(earlier) - mean(recent) >= fall.points;
  const latest = grades.findLast(({ state }) => state !== 'not due' && state !== 'excused');
  const isAway = missing.length > 1 || latest?.state === 'missing';
  if (!isLow && !hasFallen && !isAway) return [];
  const penalised = counted.filter(({ standing }) => standing?.latePenalty);
  const spent = lateDays > 0 && lateDaysUsed === lateDays ? `, with all ${plural(lateDays, 'free late day')} used` : '';
  return [
    isLow && `The total is below ${warnBelow}%.`,
    missing.length > 0 && `Handed in nothing for ${titlesOf(missing)}.`,
    hasFallen &&
      `The last two scores average ${Math.round(mean(recent))}%, after ${Math.round(mean(earlier))}% before.`,
    penalised.length > 0 && `Lost points for lateness in ${titlesOf(penalised)}${spent}.`,
  ].filter((reason) => reason !== false);
}
