import type { Assignment } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { didYouMean } from '../../core/support/suggest.js';
import { listOf } from '../../core/support/text.js';
import { namesAgree } from './names.js';
import { keyOf } from './sheet.js';

/** A gradebook's column of grades. */
export interface Column {
  index: number;
  heading: string;
  title: string | undefined;
  hasGrades: boolean;
}

export const numbersIn = (text: string): string => (text.match(/\d+/g) ?? []).map(Number).join();

export const columnsNamed = (columns: Column[], names: string[]): Column[] =>
  columns.filter(({ heading, title = heading }) =>
    names.some((name) => [heading, title].map(keyOf).includes(keyOf(name))),
  );

/** The column that was asked for, or that bears the assignment's title, or the only one. */
export function chooseColumn(file: string, columns: Column[], assignment: Assignment, asked?: string): Column {
  const graded = columns.filter(({ title }) => title !== undefined);
  const names = asked ? [asked] : [assignment.name, assignment.title];
  const fitting = columnsNamed(asked ? columns : graded, names);
  const choices = asked || fitting.length > 0 ? fitting : graded;
  const [only] = choices.length === 1 ? choices : [];
  if (only && (fitting.length === 1 || !isAnothers(only, names))) return only;
  const headings = graded.map(({ heading }) => heading);
  const problem = only
    ? `The only column of grades in ${file} seems to be for another assignment than "${assignment.title}".`
    : asked && fitting.length === 0
      ? `${file} has no column "${asked}".${didYouMean(asked, headings)}`
      : `It is not clear which column of ${file} to fill.`;
  const quoted = headings.map((heading) => `"${heading}"`);
  throw new UsageError(
    quoted.length > 0
      ? `${problem} Name ${only ? 'it, if it is the right one,' : 'it'} with --column: ${listOf(quoted, 'or')}.`
      : `${problem} First make the assignment on the course site, and export again.`,
  );
}

/** Lab 2 is not Lab 1. Under any other title that differs, only grades that are there make it plain. */
function isAnothers({ title = '', hasGrades }: Column, names: string[]): boolean {
  const numbers = names.map(numbersIn).filter(Boolean);
  if (numbersIn(title) && numbers.length > 0 && !numbers.includes(numbersIn(title))) return true;
  return hasGrades && !names.some((name) => namesAgree(name, title));
}
