import { groupBy } from '../../core/support/lists.js';
import type { Person, Student } from '../intake/layout.js';
import { matchStudents } from './matching.js';

/**
 * Gives each student the ids of their row in a sheet that are nobody else's. Someone who has handed in nothing goes by
 * the sheet's first id, and a download may then call them by another, so decisions and late work follow these.
 */
export function giveOwnIds(students: Student[], people: Person[]): void {
  const plain = (id: string): string => id.toLowerCase();
  const holders = groupBy(
    people.flatMap((person) => [...new Set(person.ids.map(({ value }) => plain(value)))]),
    (id) => id,
  );
  const taken = new Set(students.map(({ id }) => plain(id)));
  for (const [student, { rows, by }] of matchStudents(students, people)) {
    const ids = (by === 'group' ? [] : (rows[0]?.ids ?? [])).map(({ value }) => value);
    const own = new Set(ids.filter((id) => holders.get(plain(id))?.length === 1 && !taken.has(plain(id))));
    student.ownIds = own.size > 0 ? [...own] : undefined;
  }
}
