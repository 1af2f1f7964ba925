/** Each student's term: what every assignment counts for, and the totals. */
import { daysLate } from '../decisions/late.js';
import type { Standing } from '../decisions/standing.js';
import { type CourseAssignment, inDueOrder } from './folders.js';
import type { Course } from './late-days.js';
import type { Group } from './plan.js';
import { type CourseStudent, type Seating, standingsIn } from './students.js';

/** `unmatched`: some work fits the student, but not for certain. */
export type State = Standing['status'] | 'not due' | 'unmatched';

/** One student's assignment. */
export interface Grade {
  assignment: CourseAssignment;
  standing: Standing | undefined;
  state: State;
  /** Null for what is left out of the total. */
  percent: number | null;
  isDropped: boolean;
  /** Why it may yet change. `unclaimed`: it is missing, while the folder has work that is nobody's. */
  waitsFor: Exclude<State, 'graded' | 'missing' | 'excused'> | 'unclaimed' | undefined;
}

export interface StudentTerm {
  student: CourseStudent;
  /** In order of due time. */
  grades: Grade[];
  groups: { group: Group; percent: number | null; grades: Grade[] }[];
  total: number | null;
  isFinal: boolean;
  lateDaysUsed: number;
}

export const mean = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0) / numbers.length;

export const percentsOf = (grades: Grade[]): number[] => grades.flatMap(({ percent }) => percent ?? []);

/** The one rounding of a percentage, for sheets and pages alike. */
export const rounded = (percent: number): number => Math.round(100 * percent + 1e-7) / 100;

/** `now` is ISO 8601. */
export function termsOf({ plan, students, assignments, seatings }: Course, now: string): StudentTerm[] {
  const columns = inDueOrder(assignments).map((assignment) => {
    const seating = seatings.get(assignment) as Seating;
    const standings = standingsIn(assignment, seating);
    return (student: CourseStudent): Grade => {
      const standing = standings.get(student);
      const hasWork = standing && standing.status !== 'missing';
      const isOpen = isBeforeDue(assignment, standing, now);
      const state =
        seating.inDoubt.has(student) && !hasWork
          ? 'unmatched'
          : hasWork
            ? standing.status
            : isOpen
              ? 'not due'
              : 'missing';
      const grade = { assignment, standing, state, isDropped: false } as const;
      if (state === 'excused') return { ...grade, percent: null, waitsFor: undefined };
      if (state === 'missing') return { ...grade, percent: 0, waitsFor: seating.hasStrays ? 'unclaimed' : undefined };
      if (state !== 'graded') return { ...grade, percent: null, waitsFor: state };
      const { score, maxScore } = standing as Standing;
      const waitsFor = seating.inDoubt.has(student) ? 'unmatched' : isOpen ? 'not due' : undefined;
      return { ...grade, percent: (100 * (score ?? 0)) / maxScore, waitsFor };
    };
  });
  return students.map((student) =>
    termOf(
      student,
      columns.map((gradeOf) => gradeOf(student)),
      plan.groups,
    ),
  );
}

/** An assignment with no due time is due, since it has been graded. */
function isBeforeDue({ policy, graded }: CourseAssignment, standing: Standing | undefined, now: string): boolean {
  const due = standing?.lateness.due ?? policy?.due;
  return due !== undefined && daysLate({ ...policy, due }, now, graded.facts.zone) === 0;
}

function termOf(student: CourseStudent, grades: Grade[], planned: Group[]): StudentTerm {
  const groups = planned.map((group) => {
    const own = grades.filter(({ assignment }) => assignment.group === group);
    const counted = own.filter(({ percent }) => percent !== null).sort((a, b) => Number(a.percent) - Number(b.percent));
    // The last one always counts.
    for (const grade of counted.slice(0, -1).slice(0, group.dropLowest)) grade.isDropped = true;
    const kept = percentsOf(counted.filter(({ isDropped }) => !isDropped));
    return { group, grades: own, percent: kept.length > 0 ? mean(kept) : null };
  });
  const weighed = groups.filter(({ group }) => group.weight > 0);
  const scored = weighed.filter(({ percent }) => percent !== null);
  const weighted = scored.map(({ group, percent }) => group.weight * Number(percent));
  return {
    student,
    grades,
    groups,
    total: scored.length > 0 ? mean(weighted) / mean(scored.map(({ group }) => group.weight)) : null,
    isFinal: weighed.every((one) => one.grades.length > 0 && one.grades.every(({ waitsFor }) => !waitsFor)),
    lateDaysUsed: grades.reduce((days, { standing }) => days + (standing?.freeDays ?? 0), 0),
  };
}
