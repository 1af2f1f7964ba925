import type { Assignment } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { plural } from '../../core/support/text.js';
import type { PackedFile } from '../folder/sealed.js';
import type { Student } from '../intake/layout.js';
import type { Row } from '../row.js';
import { chooseColumn } from './column.js';
import { matchStudents, studentFor } from './matching.js';
import { type Listed, peopleIn } from './people.js';
import { nameAndId, Remarks } from './remarks.js';
import { keyOf, Sheet, type SheetRow } from './sheet.js';
import { type Site, sites } from './sites.js';

const needs =
  "Give Canvas's gradebook export (with Student and ID), Moodle's grading worksheet (with Identifier and Grade), or the grade export of Blackboard or Brightspace (with Username), with English headings.";

/** A number's last point or comma is its decimal mark. */
const numberIn = (text = ''): number =>
  Number(
    text
      .normalize('NFKC')
      .replace(/[.,\s](?=.*[.,])/g, '')
      .replace(',', '.'),
  );

/** The members of a group whom the roster names, or else the student alone. */
function membersOf(student: Student): Student[] {
  const { enrolled = [], group } = student;
  return enrolled.length < 2 && !group ? [student] : enrolled.map(studentFor);
}

/** An instructor's own sheet of grades, as a course site exports it. */
export class Gradebook {
  readonly people: Listed[];
  private readonly sheet: Sheet;
  private readonly site: Site;
  private readonly column: number;
  private readonly maximumFor: ReturnType<Site['maximumIn']>;

  constructor(given: PackedFile, assignment: Assignment, asked: string | undefined) {
    const file = given.path;
    const sheet = new Sheet(given, (keys) => sites.some((site) => site.isHeader(keys)), needs);
    const site = sites.find(({ isHeader }) => isHeader(sheet.headings.map(keyOf))) as Site;
    const people = peopleIn(sheet).filter(({ ids }) => ids.length > 0);
    const columns = sheet.headings.map((heading, index) => ({
      index,
      heading,
      title: site.titleIn(heading),
      hasGrades: people.some(({ row }) => row.cells[index]),
    }));
    const { index, heading } = chooseColumn(file, columns, assignment, asked);
    [this.sheet, this.site, this.people, this.column] = [sheet, site, people, index];
    this.maximumFor = site.maximumIn(sheet, index);
    const again = 'Export the file again, for an assignment graded in points.';
    if (site.isScale(sheet, index))
      throw new UsageError(
        `${file}: "${heading}" is graded on a scale or as complete/incomplete, which takes no points. ${again}`,
      );
    for (const { text, line } of people.map(({ row }) => this.maximumFor(row))) {
      const maximum = `${file}${line ? `:${line}` : ''}: the maximum, "${text}",`;
      if (!(numberIn(text) >= 0 && numberIn(text) < Infinity))
        throw new UsageError(`${maximum} is not a number of points. ${again}`);
      if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text))
        throw new UsageError(
          `${maximum} could be ${numberIn(text)} or ${text.replace(/\D/, '')}. Write it as one of those.`,
        );
    }
  }

  /** The column's grades as shares of its maximum, where the site does not say whether it takes points. */
  private sharesInDoubt(): number[] | undefined {
    const shares = this.people
      .filter(({ row }) => /\d/.test(row.cells[this.column] ?? ''))
      .map(({ row }) => numberIn(row.cells[this.column]) / numberIn(this.maximumFor(row).text) || 0);
    return this.site.hidesPassFail && shares.every((share) => share === 0 || share === 1) ? shares : undefined;
  }

  /** Zeros alone show nothing, since a site may give them for missing work. */
  refuseIfPassFail(file: string): void {
    const heading = this.sheet.headings[this.column];
    if (this.sharesInDoubt()?.includes(1))
      throw new UsageError(
        `${file}: "${heading}" has only full points and zeros, as a complete/incomplete column has. There, Canvas gives full points for any score above 0. Set the assignment's "Display Grade as" to Points, if it is not. Then add --column "${heading}".`,
      );
  }

  /** The file with the scores in, and what the instructor should know about it. */
  fill(rows: Row[]): { data: Buffer; remarks: string[] } {
    const { sheet, column } = this;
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
    const values = new Map<SheetRow, string>();
    for (const [{ row }, score] of scores) {
      const value = this.valueFor(row, score, remarks);
      if (value !== undefined) values.set(row, value);
    }
    for (const person of this.people)
      if (!scores.has(person)) remarks.add('In the gradebook, with no submission', person.ids[0]?.value);
    if (rows.some(({ student }) => student.kind === 'brightspace') && !this.people.some(({ name }) => name))
      remarks.add(
        "Brightspace's download can be matched only by name. Export the grades with First Name and Last Name.",
      );
    if (this.sharesInDoubt() && rows.some(({ score, maxScore }) => score && score < maxScore))
      remarks.add(
        'Before you upload, see that Canvas displays this grade as points. Its export does not say, and as complete/incomplete any score above 0 gets full points.',
      );
    if (this.site.advice) remarks.add(this.site.advice);
    const filled = `Filled in ${plural(values.size, 'grade')} under "${sheet.headings[column]}".`;
    return { data: Buffer.from(sheet.withCells(column, values)), remarks: [filled, ...remarks.lines] };
  }

  private scoresByPerson(rows: Row[], remarks: Remarks): [Listed, Row][] {
    const scores = new Map(rows.flatMap((row) => membersOf(row.student).map((student) => [student, row] as const)));
    return [...matchStudents([...scores.keys()], this.people)].flatMap(([student, match]) => {
      remarks.addMatch(student, match, 'gradebook');
      if (match.rows.length === 0 && !match.doubt) remarks.add('Not matched in the gradebook', nameAndId(student));
      return match.rows.map((person): [Listed, Row] => [person, scores.get(student) as Row]);
    });
  }

  /** Undefined leaves the cell as it is. */
  private valueFor(row: SheetRow, { student, status, score, maxScore }: Row, remarks: Remarks): string | undefined {
    const old = row.cells[this.column] ?? '';
    const isKept = /^(EX|N\/A|Exempt)$/i.test(old);
    if (isKept) remarks.add(`Left as ${old}`, student.id);
    else if (status === 'excused' && this.site.excused) return this.site.excused;
    else if (status === 'excused') remarks.add('Excused, which you must enter on the course site', student.id);
    else if (score === null) remarks.add('Left as they were, having no score', student.id);
    if (isKept || score === null) return undefined;
    const maximum = this.maximumFor(row).text;
    if (!numberIn(maximum)) remarks.add(`The gradebook gives no maximum, so the scores are out of ${maxScore}.`);
    const outOf = numberIn(maximum) || maxScore;
    if (outOf !== maxScore) remarks.add(`Scores are scaled from ${maxScore} points to the gradebook's ${outOf}.`);
    const value = ((score / (maxScore || 1)) * outOf).toFixed(2);
    if (old && !/^Needs (Grading|Marking)/i.test(old) && numberIn(old) !== Number(value))
      remarks.add('An earlier grade was replaced', student.id);
    return /,\d\d?$/.test(maximum) ? value.replace('.', ',') : value;
  }
}
