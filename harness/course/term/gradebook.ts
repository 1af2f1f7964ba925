/** The course site's gradebook, with a column filled in for each grade folder. */
import { basename } from 'node:path';
import { fullScore } from '../../core/grade/score.js';
import { UsageError } from '../../core/support/errors.js';
import { groupBy, ownValue } from '../../core/support/lists.js';
import { didYouMean } from '../../core/support/suggest.js';
import { listOf, plural } from '../../core/support/text.js';
import type { Student } from '../intake/layout.js';
import { type Column, columnsNamed } from '../sheets/column.js';
import { matchStudents } from '../sheets/matching.js';
import type { Listed } from '../sheets/people.js';
import { nameAndId, Remarks } from '../sheets/remarks.js';
import { type Cell, keyOf, readSheetFile, type SheetRow } from '../sheets/sheet.js';
import { isPartial, PointsColumn, passFailAdvice, SiteSheet } from '../sheets/site-sheet.js';
import type { CourseAssignment } from './folders.js';
import type { Course } from './late-days.js';
import { atLine, pathIn } from './plan.js';
import { idsKnownOf } from './students.js';
import { type Grade, gradeFor, type StudentTerm } from './totals.js';

export interface Filled {
  data: Buffer;
  /** What is not filled in, though it should be. */
  toLookAt: string[];
  remarks: string[];
}

const mostNames = 12;

const howToName = ({ name }: CourseAssignment, heading: string): string =>
  `name its column in course.yaml: columns: {${name}: "${heading}"}`;

interface Chosen {
  column: Column;
  /** By the instructor. */
  isNamed: boolean;
}

export async function fillGradebook(course: Course, name: string, terms: StudentTerm[]): Promise<Filled> {
  const { plan } = course;
  const book = await atLine(plan, ['gradebook'], () => openGradebook(pathIn(plan.folder, name)));
  const ofRows = new Remarks();
  const rows = rowsIn(book, terms, ofRows);
  const toLookAt = ofRows.lines;
  const cells: Cell[] = [];
  /** Each remark, with the heading of a column that it is about. */
  const said: { line: string; heading: string }[] = [];
  const filled: string[] = [];
  for (const [assignment, { column, isNamed }] of columnsIn(book, course, toLookAt)) {
    const points = await atLine(plan, assignment.at, () => new PointsColumn(book, column, plan.outOf));
    const grades = [...rows].map(([term, { row }]) => ({
      id: term.student.id,
      row,
      grade: gradeFor(term, assignment),
    }));
    const hasPartial = grades.some(({ grade }) => grade.standing && isPartial(grade.standing));
    const doubt = hasPartial && !isNamed && points.passFailDoubt();
    if (doubt) {
      toLookAt.push(`${assignment.name} is not filled in: ${doubt} Then ${howToName(assignment, column.heading)}`);
      continue;
    }
    const [ofColumn, heading] = [new Remarks(mostNames), `"${column.heading}"`];
    cells.push(...grades.flatMap(({ id, row, grade }) => cellOf(grade, id, row, points, ofColumn) ?? []));
    if (hasPartial && points.mayBePassFail()) ofColumn.add(passFailAdvice);
    filled.push(heading);
    said.push(...ofColumn.lines.map((line) => ({ line, heading })));
  }
  const remarks = [
    `Filled in ${plural(cells.length, 'grade')}${filled.length > 0 ? ` under ${listOf(filled)}` : ''}.`,
    ...[...groupBy(said, ({ line }) => line)].map(([line, same]) => {
      const isOfAll = same.length > 1 && same.length === filled.length;
      return `  ${isOfAll ? 'Each column' : listOf(same.map(({ heading }) => heading))}: ${line}`;
    }),
    ...(book.site.advice ? [book.site.advice] : []),
  ];
  return { data: Buffer.from(book.sheet.withCells(cells)), toLookAt, remarks };
}

function openGradebook(path: string): SiteSheet {
  const book = new SiteSheet(readSheetFile(path));
  if (book.columns.some(({ title }) => title === ''))
    throw new UsageError(
      `${path} is Moodle's worksheet, which is for one assignment. Give the export of the course's grades, as a plain text file with Real grades.`,
    );
  return book;
}

function cellOf(grade: Grade, id: string, row: SheetRow, points: PointsColumn, remarks: Remarks): Cell | undefined {
  const { assignment, standing, state, waitsFor } = grade;
  const score = standing?.score ?? (state === 'missing' && !waitsFor ? 0 : null);
  if (state === 'not due' && score === null) return undefined;
  if (state === 'missing' && points.hasPoints(row))
    return void remarks.add('Left as they were, having a grade on the site and no work here', id);
  const maxScore = standing?.maxScore ?? fullScore(assignment.graded.facts.outline);
  return points.cellFor(row, { id, isExcused: state === 'excused', score, maxScore }, remarks);
}

/** Each student's row, by their ids in the roster and those under which their work came. */
function rowsIn(book: SiteSheet, terms: StudentTerm[], remarks: Remarks): Map<StudentTerm, Listed> {
  const sought = new Map(
    terms.map((term): [Student, StudentTerm] => {
      const { id, name, ids } = term.student;
      const ofWork = term.grades.flatMap(({ standing }) => {
        const { student, members } = standing?.member ?? {};
        const isOwn = student && !members && !student.group && !term.student.group;
        return isOwn ? idsKnownOf(student).filter(({ kind }) => kind) : [];
      });
      return [{ id, kind: ids[0]?.kind, name, enrolled: [{ name, ids: [...ids, ...ofWork] }] }, term];
    }),
  );
  const rows = new Map<StudentTerm, Listed>();
  for (const [student, match] of matchStudents([...sought.keys()], book.people, false)) {
    const [row] = match.rows;
    remarks.addMatch(student, match, 'gradebook');
    if (row) rows.set(sought.get(student) as StudentTerm, row);
    else if (!match.doubt) remarks.add('Not matched in the gradebook', nameAndId(student));
  }
  return rows;
}

/** The column that course.yaml names, or that `grade` was given, or the one that bears a name of the assignment's own. */
function columnsIn(book: SiteSheet, { plan, assignments }: Course, toLookAt: string[]): Map<CourseAssignment, Chosen> {
  const graded = book.columns.filter(({ title }) => title !== undefined);
  const headings = graded.map(({ heading }) => heading);
  const namesOf = ({ name, graded: { facts } }: CourseAssignment): string[] => [
    ...new Set([basename(name), facts.outline.title, facts.outline.name].map(keyOf)),
  ];
  const uses = groupBy(assignments.flatMap(namesOf), (key) => key);
  const chosen = new Map<CourseAssignment, Chosen>();
  for (const assignment of assignments) {
    const { name, at } = assignment;
    const [asked, kept] = [ownValue(plan.columns, name), assignment.graded.facts.gradebook?.column];
    const own = namesOf(assignment).filter((key) => uses.get(key)?.length === 1);
    const fitting = asked
      ? columnsNamed(book.columns, [asked])
      : ([columnsNamed(graded, kept ? [kept] : []), columnsNamed(graded, own)].find(({ length }) => length > 0) ?? []);
    const [column, ...others] = fitting;
    const problem = column
      ? `${listOf(fitting.map(({ heading }) => `"${heading}"`))} all fit.`
      : `${book.file} has no column "${asked ?? assignment.title}".${didYouMean(asked ?? assignment.title, headings)}`;
    if (!column || others.length > 0) {
      if (asked) throw plan.file.mistake(['columns', name], problem);
      toLookAt.push(
        `${name} is not filled in: ${problem} If the site has one for it, ${howToName(assignment, 'HEADING')}`,
      );
      continue;
    }
    const [rival] = [...chosen].find(([, other]) => other.column === column) ?? [];
    if (rival)
      throw plan.file.mistake(
        [name, rival.name].filter((key) => ownValue(plan.columns, key)).map((key) => ['columns', key])[0] ?? at,
        `${rival.name} and ${name} would both fill "${column.heading}". Give each its own under "columns".`,
      );
    chosen.set(assignment, { column, isNamed: Boolean(asked ?? kept) });
  }
  return chosen;
}
