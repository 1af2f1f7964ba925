import { UsageError } from '../../core/support/errors.js';
import type { PackedFile } from '../folder/sealed.js';
import type { Column } from './column.js';
import { type Listed, peopleIn } from './people.js';
import type { Remarks } from './remarks.js';
import { type Cell, keyOf, Sheet, type SheetRow } from './sheet.js';
import { type Site, sites } from './sites.js';

const needs =
  "Give Canvas's gradebook export (with Student and ID), Moodle's grading worksheet (with Identifier and Grade) or grade export (with Real grades), or the grade export of Blackboard or Brightspace (with Username), with English headings.";

/** A number's last point or comma is its decimal mark. */
const numberIn = (text = ''): number =>
  Number(
    text
      .normalize('NFKC')
      .replace(/[.,\s](?=.*[.,])/g, '')
      .replace(',', '.'),
  );

/** An instructor's own sheet of grades, as a course site exports it. */
export class SiteSheet {
  readonly file: string;
  readonly sheet: Sheet;
  readonly site: Site;
  readonly people: Listed[];
  readonly columns: Column[];

  constructor(given: PackedFile) {
    this.file = given.path;
    this.sheet = new Sheet(given, (keys) => sites.some((site) => site.isHeader(keys)), needs);
    this.site = sites.find(({ isHeader }) => isHeader(this.sheet.headings.map(keyOf))) as Site;
    this.people = peopleIn(this.sheet).filter(({ ids }) => ids.length > 0);
    this.columns = this.sheet.headings.map((heading, index) => ({
      index,
      heading,
      title: this.site.titleIn(heading),
      hasGrades: this.people.some(({ row }) => this.gradeIn(row, index)),
    }));
  }

  /** Empty if there is none. */
  gradeIn({ cells }: SheetRow, column: number): string {
    const text = cells[column] ?? '';
    return this.site.blank?.test(text) ? '' : text;
  }
}

export interface Grade {
  /** For remarks. */
  id: string;
  isExcused: boolean;
  score: number | null;
  maxScore: number;
}

export const isPartial = ({ score, maxScore }: Pick<Grade, 'score' | 'maxScore'>): boolean =>
  score !== null && score > 0 && score < maxScore;

export const passFailAdvice =
  'Before you upload, see that Canvas displays this grade as points. Its export does not say, and as complete/incomplete any score above 0 gets full points.';

/** A column that takes points. */
export class PointsColumn {
  private readonly maximumFor: ReturnType<Site['maximumIn']>;

  /** `outOf` stands in where the sheet gives no maximum. */
  constructor(
    private readonly book: SiteSheet,
    readonly column: Column,
    private readonly outOf?: number,
  ) {
    const { file, sheet, site, people } = book;
    this.maximumFor = site.maximumIn(sheet, column.index);
    const again = 'Export the file again, for an assignment graded in points.';
    if (site.isScale(sheet, column.index))
      throw new UsageError(
        `${file}: "${column.heading}" is graded on a scale or as complete/incomplete, which takes no points. ${again}`,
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

  /** Undefined leaves the cell as it is. */
  cellFor(row: SheetRow, { id, isExcused, score, maxScore }: Grade, remarks: Remarks): Cell | undefined {
    const { excused } = this.book.site;
    const column = this.column.index;
    const old = this.book.gradeIn(row, column);
    const isKept = /^(EX|N\/A|Exempt)$/i.test(old);
    if (isKept) remarks.add(`Left as ${old}`, id);
    else if (isExcused && excused) return { row, column, value: excused };
    else if (isExcused) remarks.add('Excused, which you must enter on the course site', id);
    else if (score === null) remarks.add('Left as they were, having no score', id);
    if (isKept || score === null) return undefined;
    const maximum = this.maximumFor(row).text;
    const given = numberIn(maximum) || this.outOf;
    if (!given) remarks.add(`The gradebook gives no maximum, so the scores are out of ${maxScore}.`);
    const outOf = given || maxScore;
    if (outOf !== maxScore) remarks.add(`Scores are scaled from ${maxScore} points to the gradebook's ${outOf}.`);
    const value = ((score / (maxScore || 1)) * outOf).toFixed(2);
    if (old && numberIn(old) !== Number(value)) remarks.add('An earlier grade was replaced', id);
    return { row, column, value: /,\d\d?$/.test(maximum) ? value.replace('.', ',') : value };
  }

  /** The site does not say whether the column takes points, and no grade in it shows that it does. */
  mayBePassFail(): boolean {
    return Boolean(this.book.site.hidesPassFail) && this.shares().every((share) => share === 0 || share === 1);
  }

  /** Why the column is not filled in unless it is named. Zeros alone show nothing, since a site may give them for missing work. */
  passFailDoubt(): string | undefined {
    if (!this.mayBePassFail() || !this.shares().includes(1)) return undefined;
    return `"${this.column.heading}" has only full points and zeros, as a complete/incomplete column has. There, Canvas gives full points for any score above 0. Set the assignment's "Display Grade as" to Points, if it is not.`;
  }

  /** Whether the site has a grade there other than 0. */
  hasPoints(row: SheetRow): boolean {
    return numberIn(this.book.gradeIn(row, this.column.index)) > 0;
  }

  /** The column's grades as shares of its maximum. */
  private shares(): number[] {
    return this.book.people.flatMap(({ row }) => {
      const grade = this.book.gradeIn(row, this.column.index);
      return /\d/.test(grade) ? numberIn(grade) / numberIn(this.maximumFor(row).text) || 0 : [];
    });
  }
}
