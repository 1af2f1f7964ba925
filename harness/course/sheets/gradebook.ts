import type { Assignment } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { plural } from '../../core/support/text.js';
import type { PackedFile } from '../folder/sealed.js';
import type { Student } from '../intake/layout.js';
import type { Row } from '../row.js';
import { chooseColumn } from './column.js';
import { matchStudents, studentFor } from './matching.js';
import type { Listed } from './people.js';
import { nameAndId, Remarks } from './remarks.js';
import { isPartial, PointsColumn, passFailAdvice, SiteSheet } from './site-sheet.js';

/** The members of a group whom the roster names, or else the student alone. */
function membersOf(student: Student): Student[] {
  const { enrolled = [], group } = student;
  return enrolled.length < 2 && !group ? [student] : enrolled.map(studentFor);
}

/** A course site's sheet, and its column for one assignment. */
export class Gradebook extends SiteSheet {
  private readonly points: PointsColumn;

  constructor(given: PackedFile, assignment: Assignment, asked: string | undefined) {
    super(given);
    this.points = new PointsColumn(this, chooseColumn(this.file, this.columns, assignment, asked));
  }

  refuseIfPassFail(file: string): void {
    const doubt = this.points.passFailDoubt();
    if (doubt) throw new UsageError(`${file}: ${doubt} Then add --column "${this.points.column.heading}".`);
  }

  /** The file with the scores in, and what the instructor should know about it. */
  fill(rows: Row[]): { data: Buffer; remarks: string[] } {
    const { sheet, points } = this;
    const remarks = new Remarks();
    const scores = new Map([
      ...this.scoresByPerson(
        rows.filter(({ student }) => !student.group),
        remarks,
      ),
      // A member's own row goes over the group's.
      ...this.scoresByPerson(
        rows.filter(({ student }) => student.group),
        remarks,
      ),
    ]);
    const cells = [...scores].flatMap(
      ([{ row }, { student, status, score, maxScore }]) =>
        points.cellFor(row, { id: student.id, isExcused: status === 'excused', score, maxScore }, remarks) ?? [],
    );
    for (const person of this.people)
      if (!scores.has(person)) remarks.add('In the gradebook, with no submission', person.ids[0]?.value);
    if (rows.some(({ student }) => student.kind === 'brightspace') && !this.people.some(({ name }) => name))
      remarks.add(
        "Brightspace's download can be matched only by name. Export the grades with First Name and Last Name.",
      );
    if (points.mayBePassFail() && rows.some(isPartial)) remarks.add(passFailAdvice);
    if (this.site.advice) remarks.add(this.site.advice);
    const filled = `Filled in ${plural(cells.length, 'grade')} under "${points.column.heading}".`;
    return { data: Buffer.from(sheet.withCells(cells)), remarks: [filled, ...remarks.lines] };
  }

  private scoresByPerson(rows: Row[], remarks: Remarks): [Listed, Row][] {
    const scores = new Map(rows.flatMap((row) => membersOf(row.student).map((student) => [student, row] as const)));
    return [...matchStudents([...scores.keys()], this.people)].flatMap(([student, match]) => {
      remarks.addMatch(student, match, 'gradebook');
      if (match.rows.length === 0 && !match.doubt) remarks.add('Not matched in the gradebook', nameAndId(student));
      return match.rows.map((person): [Listed, Row] => [person, scores.get(student) as Row]);
    });
  }
}
