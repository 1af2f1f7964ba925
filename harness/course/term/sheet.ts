import { csvOf } from '../sheets/csv.js';
import type { Course } from './late-days.js';
import { type Grade, gradeFor, rounded, type StudentTerm } from './totals.js';
import { titlesOf, whyNotFinal } from './words.js';

const first = ['id', 'name', 'total', 'status'];
const cellOf = (percent: number | null): number | null => (percent === null ? null : rounded(percent));

function noteOn(term: StudentTerm): string {
  const some = (what: string, test: (grade: Grade) => boolean): string[] =>
    term.grades.some(test) ? [`${what}: ${titlesOf(term.grades.filter(test))}.`] : [];
  return [
    ...whyNotFinal(term),
    ...some('Missing', ({ state, waitsFor }) => state === 'missing' && !waitsFor),
    ...some('Dropped', ({ isDropped }) => isDropped),
  ].join(' ');
}

/** course.csv. A column that is added goes last. */
export function courseCsv({ plan, assignments }: Course, terms: StudentTerm[]): string {
  const last = ['note', ...(plan.lateDays ? ['late_days_used', 'late_days_left'] : [])];
  const groups = plan.groups.map(({ name }) => `group_${name}`);
  const folders = assignments.map(({ name }) => ([...first, ...groups, ...last].includes(name) ? `./${name}` : name));
  const records = terms.map((term) => {
    const { student, total, isFinal, lateDaysUsed } = term;
    const grades = assignments.map((one) => gradeFor(term, one));
    return [
      ...[student.id, student.name, cellOf(total), isFinal ? 'final' : 'not final'],
      ...term.groups.map(({ percent }) => cellOf(percent)),
      ...grades.map(({ percent, state }) => cellOf(percent) ?? state),
      noteOn(term),
      ...(plan.lateDays ? [lateDaysUsed, plan.lateDays - lateDaysUsed] : []),
    ];
  });
  return csvOf([[...first, ...groups, ...folders, ...last], ...records]);
}
