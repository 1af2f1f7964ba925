import { groupBy } from '../../core/support/lists.js';
import { byName, oneLine, plural } from '../../core/support/text.js';
import type { Remark } from './draft.js';

/** What was not carried over, for a person to read. The tests come first, and then what is said twice is said once. */
export function linesOf(remarks: Remark[]): string[] {
  const inOrder = remarks.toSorted((a, b) => byName(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0));
  const placeOf = ({ file, line }: Remark): string => (line ? `${file}:${line}` : file);
  const tests = inOrder.filter(({ points }) => points !== undefined);
  const others = inOrder.filter(({ points }) => points === undefined);
  const points = Math.round(tests.reduce((total, test) => total + (test.points ?? 0), 0) * 100) / 100;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${oneLine(line)}`), ''] : [];
  return [
    ...section(
      `Tests that were left out${points > 0 ? `, with their ${plural(points, 'point')}` : ''}:`,
      tests.map((test) => `${placeOf(test)}: ${test.text}${test.points ? ` (${plural(test.points, 'point')})` : ''}`),
    ),
    ...section(
      'Not carried over:',
      [...groupBy(others, ({ text }) => text)].map(
        ([text, same]) => `${[...new Set(same.map(placeOf))].join(', ')}: ${text}`,
      ),
    ),
  ];
}
