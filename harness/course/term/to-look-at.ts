/** What keeps a total from being right or final, and that the instructor can mend. */
import { sum } from '../../core/grade/score.js';
import { groupBy } from '../../core/support/lists.js';
import { plural } from '../../core/support/text.js';
import { typedPath } from '../../host/system/typed-path.js';
import { nameAndId } from '../sheets/remarks.js';
import type { CourseAssignment } from './folders.js';
import type { Course } from './late-days.js';
import type { CourseStudent } from './students.js';
import { type Grade, gradeFor, type StudentTerm } from './totals.js';

const mostNames = 8;

export function toLookAt({ plan, unmatched, assignments }: Course, terms: StudentTerm[]): string[] {
  const advice =
    'Work that is not matched counts for nobody. In course.yaml, say whose it is, or "none": ids: {ID: ROSTER-ID}';
  const weight = sum(plan.groups.map((group) => group.weight));
  return [
    ...(weight === 100 || weight === 1
      ? []
      : [`The weights add up to ${weight}, so each counts as its share of that.`]),
    ...unmatched,
    ...(unmatched.length > 0 ? [advice] : []),
    ...assignments.flatMap((one) => linesOn(one, terms)),
  ];
}

function linesOn(assignment: CourseAssignment, terms: StudentTerm[]): string[] {
  const folder = typedPath(assignment.path);
  const whose = (test: (grade: Grade) => unknown): CourseStudent[] =>
    terms.filter((term) => test(gradeFor(term, assignment))).map(({ student }) => student);
  const flags = terms.flatMap(
    (term) => gradeFor(term, assignment).standing?.flags.map((flag) => ({ flag, term })) ?? [],
  );
  const found: [CourseStudent[], string][] = [
    [
      whose(({ state, standing }) => state === 'unmarked' && standing?.marks.some(({ marks }) => marks.length === 0)),
      'not yet marked',
    ],
    [
      whose(({ state }) => state === 'ungradable'),
      'could not be graded, so it is left out until you give a score or new work',
    ],
    [whose(({ state }) => state === 'error'), 'not graded through a fault, so it is left out until it is graded again'],
    ...[...groupBy(flags, ({ flag }) => flag)].map(([flag, all]): [CourseStudent[], string] => [
      all.map(({ term }) => term.student),
      flag,
    ]),
    [
      whose(({ state, waitsFor }) => state === 'missing' && waitsFor === 'provisional'),
      `missing, as the last download lacked their earlier work; "stepgrade grade ASSIGNMENT --out ${folder} --add" brings it back, and "adjust --score 0" settles it`,
    ],
  ];
  const { graded } = assignment;
  const rows = graded.standings().map(({ member: { student }, status }) => ({ student, status }));
  const ofStudents = found.flatMap(([students, what]) => {
    const who = students.length > mostNames ? plural(students.length, 'student') : students.map(nameAndId).join(', ');
    return students.length > 0 ? `${who}: ${what}` : [];
  });
  return [...graded.marks().flagsBeyond(rows), ...ofStudents].map((line) => `${assignment.name}: ${line}`);
}
