/** What keeps a total from being right or final, and that the instructor can mend. */
import { plural } from '../../core/support/text.js';
import { typedPath } from '../../host/system/typed-path.js';
import { matchStudents } from '../sheets/matching.js';
import type { CourseAssignment } from './folders.js';
import type { Course } from './late-days.js';
import type { CourseStudent } from './students.js';
import { type Grade, gradeFor, type StudentTerm } from './totals.js';

const mostNames = 8;

export function toLookAt({ unmatched, assignments }: Course, terms: StudentTerm[]): string[] {
  const advice =
    'Work that is not matched counts for nobody. In course.yaml, say whose it is, or "none": ids: {ID: ROSTER-ID}';
  return [
    ...unmatched,
    ...(unmatched.length > 0 ? [advice] : []),
    ...assignments.flatMap((one) => linesOn(one, terms)),
  ];
}

function linesOn(assignment: CourseAssignment, terms: StudentTerm[]): string[] {
  const folder = typedPath(assignment.path);
  const whose = (test: (grade: Grade) => unknown): CourseStudent[] =>
    terms.filter((term) => test(gradeFor(term, assignment))).map(({ student }) => student);
  const missing = whose(({ state }) => state === 'missing');
  const found: [CourseStudent[], string][] = [
    [whose(({ state }) => state === 'unmarked'), 'not yet marked'],
    [
      whose(({ state }) => state === 'ungradable'),
      'could not be graded, so it is left out until you give a score or new work',
    ],
    [whose(({ state }) => state === 'error'), 'not graded through a fault, so it is left out until it is graded again'],
    [whose(({ standing }) => standing?.flags.length), `see what "stepgrade adjust ${folder}" lists`],
    [
      withWorkLeftOut(assignment, missing),
      `missing, as the last download lacked their earlier work; "stepgrade grade ASSIGNMENT --out ${folder} --add" brings it back`,
    ],
  ];
  return found.flatMap(([students, what]) => {
    const who =
      students.length > mostNames ? plural(students.length, 'student') : students.map(({ id }) => id).join(', ');
    return students.length > 0 ? `${assignment.name}: ${who}: ${what}` : [];
  });
}

/** A run of `grade` without --add keeps the work of those whom it leaves out of the sheets. */
function withWorkLeftOut({ graded: { store, facts } }: CourseAssignment, missing: CourseStudent[]): CourseStudent[] {
  const members = new Set(facts.members);
  const leftOut = missing.length > 0 ? store.studentFolders().filter((folder) => !members.has(folder)) : [];
  const students = leftOut.map((folder) => store.ledger(folder).student);
  return [...matchStudents(students, missing).values()].flatMap(({ rows }) => rows);
}
