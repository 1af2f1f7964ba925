/** Marking in words, for `stepgrade mark`. */
import { placeOf } from '../../core/report/options.js';
import { clip, listOf, plural } from '../../core/support/text.js';
import { listed } from '../grading/summary.js';
import type { Marking, Work } from './marking.js';
import type { PlacedComment, Rubric, ShownMark, Unequal } from './shapes.js';
import { isMarked } from './shares.js';

const mostNamed = 8;

const some = (names: string[]): string =>
  listOf(names.length > mostNamed ? [...names.slice(0, mostNamed - 1), `${names.length - mostNamed + 1} more`] : names);
const itemWords = (items: string[]): string => (items.length > 0 ? items.join(', ') : 'no item');

export function markWords({ score, items, comments }: ShownMark, points: number): string {
  const { length } = comments.filter(({ text }) => text);
  return `${score} of ${points} (${itemWords(items)}${length > 0 ? `; ${plural(length, 'comment')}` : ''})`;
}

function commentLine({ text, item, at, lost }: PlacedComment): string {
  const place = at ? placeOf(at) : lost && `${placeOf(lost)} of earlier work, which it could not follow`;
  return `    ${[place, item, text].filter(Boolean).join(': ')}`;
}

export function workLines(student: string, steps: Work['steps'], rubrics: Rubric[]): string[] {
  return steps.flatMap(({ id, score, points, marks, suggestions, offers }) => [
    `${student}, step ${id}: ${score === null ? 'unmarked' : `${score} of ${points}`}`,
    ...marks.flatMap((mark) => [
      `  ${mark.id}  ${mark.by}: ${markWords(mark, points)}${mark.isOfOtherWork ? ', made before the files changed' : ''}`,
      ...mark.comments.map(commentLine),
    ]),
    ...suggestions.map(({ item, places }) => {
      const text = rubrics.find((rubric) => rubric.id === id)?.items.find((other) => other.id === item)?.text;
      return `  Suggested: ${item} (${text})${places.length > 0 ? `, at ${some(places.map(placeOf))}` : ''}`;
    }),
    ...offers.flatMap(({ name = 'the whole program', from, by, items, comments }) => [
      `  Offered: ${itemWords(items)}. ${listOf(by)} gave that to ${some(from)}, where ${name} is the same.`,
      ...comments.map(commentLine),
    ]),
  ]);
}

export function shareLines(marking: Marking): string[] {
  const { markers = [], hideNames } = marking.shares() ?? {};
  const students = marking.students();
  const shares = markers.map((name) => {
    const own = students.filter(({ marker }) => marker === name);
    const left = own.filter((student) => !isMarked(student));
    return `${name} has ${left.length} of ${own.length} left${left.length > 0 ? `: ${some(left.map(({ id }) => id))}` : ''}`;
  });
  return [
    ...(shares.length > 0 ? listed('Shares', shares, Infinity) : ['The class is not shared out.']),
    ...(hideNames ? ['Names are hidden from markers in "stepgrade review".'] : []),
  ];
}

function table(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    `  ${row.map((cell, column) => (column > 0 ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0))).join('  ')}`.trimEnd(),
  );
}

const unequalLine = ({ step, name = 'the whole program', sides }: Unequal): string =>
  `Step ${step}, ${name}: ${sides.map(({ students, by, items }) => `${items.length > 0 ? items.join(', ') : 'nothing'} for ${some(students)} (by ${listOf(by)})`).join('; but ')}`;

export function progressLines(marking: Marking): string[] {
  const { total, marked, markers } = marking.progress();
  const tables = marking.rubrics().flatMap(({ id, title, points, items }, index) => {
    const own = markers.map(({ steps }) => steps[index]);
    const rows = [
      ['', 'points', ...markers.map(({ name }) => name)],
      ['marked', '', ...own.map((step) => String(step?.marked))],
      ['mean', String(points), ...own.map((step) => String(step?.mean ?? '-'))],
      ...items.map((item, at) => [
        `${item.id}: ${clip(item.text, 40)}`,
        String(item.points),
        ...own.map((step) => String(step?.uses[at]?.count)),
      ]),
    ];
    return ['', `Step ${id}: ${title}`, ...table(markers.length > 0 ? rows : rows.toSpliced(1, 2))];
  });
  const left = marking.students().filter((student) => !isMarked(student));
  const unequal = listed('Unequal marks on the same code', marking.unequal().map(unequalLine), Infinity);
  return [
    `${marked} of ${plural(total, 'student')} marked.`,
    ...(marking.shares() ? shareLines(marking) : left.length > 0 ? [`Left: ${some(left.map(({ id }) => id))}`] : []),
    ...tables,
    ...(unequal.length > 0 ? ['', ...unequal] : []),
  ];
}
