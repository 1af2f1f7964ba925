/** What the sheet, the page and the statements say of a student's term. None of it tells of another student. */
import { groupBy } from '../../core/support/lists.js';
import { listOf } from '../../core/support/text.js';
import { type Grade, rounded, type StudentTerm } from './totals.js';

export const shownPercent = (percent: number | null): string => (percent === null ? '–' : `${rounded(percent)}%`);

export const titlesOf = (grades: Grade[]): string => listOf(grades.map(({ assignment }) => assignment.title));

const waits: Record<NonNullable<Grade['waitsFor']>, string> = {
  'not due': 'Not yet due',
  unmarked: 'Marking is not finished',
  ungradable: 'Could not be graded',
  error: 'Not graded, through a fault in grading',
  unmatched: 'Work that is not yet matched to a student',
  provisional: 'For the instructor to confirm',
  unclaimed: 'Missing, unless it is among the work that is not yet matched to a student',
};

/** Why the total is not final: a sentence for each reason. */
export function whyNotFinal({ groups }: StudentTerm): string[] {
  const weighed = groups.filter(({ group }) => group.weight > 0);
  const waiting = groupBy(
    weighed.flatMap(({ grades }) => grades),
    ({ waitsFor }) => waitsFor,
  );
  const empty = weighed.filter(({ grades }) => grades.length === 0).map(({ group }) => group.name);
  return [
    ...[...waiting].flatMap(([why, grades]) => (why ? `${waits[why]}: ${titlesOf(grades)}.` : [])),
    ...(empty.length > 0 ? [`No grades yet: ${listOf(empty)}.`] : []),
  ];
}
