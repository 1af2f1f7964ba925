import { groupBy } from '../../core/support/lists.js';
import type { Student } from '../intake/layout.js';

/** An id without what a spreadsheet does to it, such as dropping zeros or grouping digits, and without Moodle's label. */
export function plainId(id: string): string {
  const text = id
    .toLowerCase()
    .replace(/^'|^="|"$/g, '')
    .replace(/^participant (?=\d+$)/, '');
  const digits = text
    .replace(/[.,]0{1,2}$/, '')
    .replace(/^\d{1,3}([,. \u00a0\u202f']\d{3})+$/, (grouped) => grouped.replace(/\D/g, ''));
  return /^\d+$/.test(digits) ? digits.replace(/^0+(?=\d)/, '') : text;
}

/**
 * Pairs students with rows, each at most once. `idsOf` gives a row's ids, the most trusted first. Where
 * several fit equally well, none is paired: a grade in the wrong row is worse than one that is missing.
 */
export function matchStudents<Row>(students: Student[], rows: Row[], idsOf: (row: Row) => string[]): Map<Student, Row> {
  const pairs = new Map<Student, Row>();
  const columns = rows[0] === undefined ? 0 : idsOf(rows[0]).length;
  const own = ({ id, aliases = [] }: Student): string[] => [id, ...aliases];
  // A cloned repository is named for the assignment and then the login.
  const endings = ({ id }: Student): string[] =>
    [...id.matchAll(/-(?=(\p{L}.*))/gu)].map((match) => match[1] as string);
  const same = (id: string): string => id;
  for (const [namesOf, plain] of [
    [own, same],
    [own, plainId],
    [endings, plainId],
  ] as const) {
    for (let column = 0; column < columns; column++) {
      const taken = new Set(pairs.values());
      const index = groupBy(
        rows.filter((row) => !taken.has(row)),
        (row) => plain(idsOf(row)[column] ?? ''),
      );
      const fits = students
        .filter((student) => !pairs.has(student))
        .map((student) => ({
          student,
          found:
            namesOf(student)
              .map((name) => (name && index.get(plain(name))) || [])
              .find(({ length }) => length > 0) ?? [],
        }))
        .filter(({ found }) => found.length === 1);
      for (const [row, [only, rival]] of groupBy(fits, ({ found }) => found[0] as Row))
        if (only && !rival) pairs.set(only.student, row);
    }
  }
  return pairs;
}
