import type { Assignment } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { didYouMean } from '../../core/support/suggest.js';
import { listOf, plural } from '../../core/support/text.js';
import type { Row } from '../row.js';
import { matchStudents } from './matching.js';
import { keyOf, Sheet, type SheetRow } from './sheet.js';

const needs =
  "Give Canvas's gradebook export (with Student and ID) or Moodle's grading worksheet (with Identifier and Grade), with English headings.";
const isMoodle = (keys: string[]): boolean => keys.includes('identifier') && keys.includes('grade');
const isCanvas = (keys: string[]): boolean =>
  keys.includes('id') && (keys.includes('student') || keys.includes('lastname'));

/** A number's last point or comma is its decimal mark. */
const numberIn = (text = ''): number =>
  Number(
    text
      .normalize('NFKC')
      .replace(/[.,\s](?=.*[.,])/g, '')
      .replace(',', '.'),
  );

/** An instructor's own Canvas gradebook or Moodle worksheet. */
export class Gradebook {
  private readonly sheet: Sheet;
  private readonly column: number;
  private readonly moodle: boolean;
  private readonly possible: string;

  constructor(file: string, assignment: Assignment, heading: string | undefined) {
    this.sheet = new Sheet(file, (keys) => isMoodle(keys) || isCanvas(keys), needs);
    const { headings } = this.sheet;
    this.moodle = isMoodle(headings.map(keyOf));
    const graded = headings.filter((text) => (this.moodle ? keyOf(text) === 'grade' : /\(\d+\)$/.test(text)));
    const titleOf = (text: string): string => keyOf(text.replace(/\(\d+\)$/, ''));
    const fitting = heading
      ? headings.filter((text) => keyOf(text) === keyOf(heading) || titleOf(text) === keyOf(heading))
      : graded.filter(
          (text) => graded.length === 1 || [assignment.name, assignment.title].map(keyOf).includes(titleOf(text)),
        );
    if (fitting.length !== 1) {
      const problem =
        heading && fitting.length === 0
          ? `${file} has no column "${heading}".${didYouMean(heading, graded)}`
          : `It is not clear which column of ${file} to fill.`;
      throw new UsageError(
        `${problem} Name it with --column: ${
          listOf(
            graded.map((text) => `"${text}"`),
            'or',
          ) || 'first make the assignment in Canvas, and export again'
        }.`,
      );
    }
    this.column = headings.indexOf(fitting[0] as string);
    const label = this.sheet.rows.find(({ cells }) => cells.some((cell) => keyOf(cell) === 'pointspossible'));
    this.possible = label?.cells[this.column] ?? '';
    const odd = (this.moodle ? this.sheet.rows : label ? [label] : []).find(
      (row) => !Number.isFinite(numberIn(this.maximumFor(row))),
    );
    if (odd)
      throw new UsageError(
        `${file}:${odd.line}: the maximum, "${this.maximumFor(odd)}", is not a number of points. Export the file again, for an assignment graded in points.`,
      );
  }

  private maximumFor({ cells }: SheetRow): string {
    return this.moodle ? (cells[this.sheet.columns('maximumgrade')[0] ?? -1] ?? '') : this.possible;
  }

  /** The file with the scores in, and what the instructor should know about it. */
  fill(rows: Row[]): { data: Buffer; remarks: string[] } {
    const { sheet, column } = this;
    const idColumns = sheet.columns(
      'identifier',
      'id',
      'sisuserid',
      'idnumber',
      'sisloginid',
      'username',
      'emailaddress',
    );
    const idsOf = ({ cells }: SheetRow): string[] => idColumns.map((index) => cells[index] ?? '');
    const people = sheet.rows.filter((row) => idsOf(row).some(Boolean));
    const pairs = matchStudents(
      rows.map(({ student }) => student),
      people,
      idsOf,
    );

    const values = new Map<SheetRow, string>();
    const lists = new Map<string, string[]>();
    const note = (what: string, who: string): unknown => lists.get(what)?.push(who) ?? lists.set(what, [who]);
    const scales = new Set<string>();
    for (const { student, score, maxScore } of rows) {
      const row = pairs.get(student);
      const old = row?.cells[column] ?? '';
      if (score === null) note('Left as they were, having no score', student.id);
      else if (!row)
        note(
          'Not matched in the gradebook',
          `${student.id}${student.name && student.name !== student.id ? ` (${student.name})` : ''}`,
        );
      else if (/^(EX|N\/A)$/i.test(old)) note(`Left as ${old}`, student.id);
      else {
        const maximum = this.maximumFor(row);
        if (!numberIn(maximum)) scales.add(`The gradebook gives no maximum, so the scores are out of ${maxScore}.`);
        const outOf = numberIn(maximum) || maxScore;
        if (outOf !== maxScore) scales.add(`Scores are scaled from ${maxScore} points to the gradebook's ${outOf}.`);
        const value = ((score / (maxScore || 1)) * outOf).toFixed(2);
        values.set(row, /,\d\d?$/.test(maximum) ? value.replace('.', ',') : value);
        if (old && numberIn(old) !== Number(value)) note('An earlier grade was replaced', student.id);
      }
    }
    const matched = new Set(pairs.values());
    for (const row of people)
      if (!matched.has(row)) note('In the gradebook, with no submission', idsOf(row).find(Boolean) as string);
    const filled = `Filled in ${plural(values.size, 'grade')} under "${sheet.headings[column]}".`;
    return {
      data: sheet.withCells(column, values),
      remarks: [filled, ...scales, ...[...lists].map(([what, who]) => `${what}: ${who.join(', ')}`)],
    };
  }
}
