/** Each student's term: what every assignment counts for, and the totals. */
import { daysLate } from '../decisions/late.js';
import type { Standing } from '../decisions/standing.js';
import { matchStudents } from '../sheets/matching.js';
import { type CourseAssignment, inDueOrder } from './folders.js';
import type { Course } from './late-days.js';
import type { Group } from './plan.js';
import { type CourseStudent, type Seating, standingsIn } from './students.js';

/** `unmatched`: some work fits the student, but not for certain. */
export type State = Standing['status'] | 'not due' | 'unmatched';

type Pending = Exclude<State, 'graded' | 'missing' | 'excused'>;

/** One student's assignment. */
export interface Grade {
  assignment: CourseAssignment;
  standing: Standing | undefined;
  state: State;
  /** Null for what is left out of the total. */
  percent: number | null;
  isDropped: boolean;
  /**
   * Why it may yet change. `unclaimed`: it is missing, while the folder has work that is nobody's.
   * `provisional`: it counts, but rests on something that is listed for the instructor to look at.
   */
  waitsFor: Pending | 'unclaimed' | 'provisional' | undefined;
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

export const gradeFor = ({ grades }: StudentTerm, assignment: CourseAssignment): Grade =>
  grades.find((grade) => grade.assignment === assignment) as Grade;

export const mean = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0) / numbers.length;

export const percentOf = (standing: Standing | undefined): number | null =>
  !standing || standing.score === null ? null : (100 * standing.score) / standing.maxScore;

export const percentsOf = (grades: Grade[]): number[] => grades.flatMap(({ percent }) => percent ?? []);

/** The one rounding of a percentage, for sheets and pages alike. */
export const rounded = (percent: number): number => Math.round(100 * percent + 1e-7) / 100;

/** `now` is ISO 8601. */
export function termsOf({ plan, students, gone, assignments, seatings }: Course, now: string): StudentTerm[] {
  const columns = inDueOrder(assignments).map((one) => gradesIn(one, seatings.get(one) as Seating, students, now));
  return students
    .filter((student) => !gone.has(student))
    .map((student) =>
      termOf(
        student,
        columns.map((gradeOf) => gradeOf(student)),
        plan.groups,
      ),
    );
}

function gradesIn(
  assignment: CourseAssignment,
  seating: Seating,
  students: CourseStudent[],
  now: string,
): (student: CourseStudent) => Grade {
  const { policy, graded } = assignment;
  const standings = standingsIn(assignment, seating);
  const { isDamaged } = graded.marks();
  const missing = students.filter((student) => (standings.get(student)?.status ?? 'missing') === 'missing');
  const hadWork = new Set(withWorkLeftOut(assignment, missing));
  const isAhead = (due: string | undefined): boolean =>
    due !== undefined && daysLate({ ...policy, due }, now, graded.facts.zone) === 0;
  // Late work shows that the due time has passed, whatever this machine's clock says.
  const isOpen = isAhead(policy?.due) && !graded.standings().some(({ isLate }) => isLate);
  return (student) => {
    const standing = standings.get(student);
    const { due = policy?.due } = standing?.lateness ?? {};
    const hasTime = isOpen || (due !== policy?.due && isAhead(due));
    const isInDoubt = seating.inDoubt.has(student);
    const grade = (state: State, percent: number | null, waitsFor?: Grade['waitsFor']): Grade => ({
      ...{ assignment, standing, state, percent, waitsFor },
      isDropped: false,
    });
    const leftOut = (state: Pending): Grade => grade(state, null, state);
    const status = standing?.status ?? 'missing';
    if (status === 'excused') return grade(status, null);
    if (status === 'missing') {
      if (isInDoubt || hasTime) return leftOut(isInDoubt ? 'unmatched' : 'not due');
      return grade(status, 0, hadWork.has(student) ? 'provisional' : seating.hasStrays ? 'unclaimed' : undefined);
    }
    if (status !== 'graded') return leftOut(status);
    if (isOpen) return leftOut('not due');
    if (isInDoubt || hasTime) return grade(status, percentOf(standing), isInDoubt ? 'unmatched' : 'not due');
    return grade(status, percentOf(standing), isDamaged || standing?.isProvisional ? 'provisional' : undefined);
  };
}

/** A run of `grade` without --add keeps the work of those whom it leaves out of the sheets. */
function withWorkLeftOut({ graded: { store, facts } }: CourseAssignment, missing: CourseStudent[]): CourseStudent[] {
  const members = new Set(facts.members);
  const leftOut = missing.length > 0 ? store.studentFolders().filter((folder) => !members.has(folder)) : [];
  const students = leftOut.map((folder) => store.ledger(folder).student);
  return [...matchStudents(students, missing).values()].flatMap(({ rows }) => rows);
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
