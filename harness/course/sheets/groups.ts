/** Who is in each group that handed in as one. Only the roster or the gradebook can say. */
import { groupBy } from '../../core/support/lists.js';
import type { Group, StoredClass } from '../folder/facts.js';
import type { Person, Student } from '../intake/layout.js';
import { listsOf } from './lists.js';
import { matchStudents } from './matching.js';

export function groupsIn(students: Student[], facts: Pick<StoredClass, 'outline' | 'roster' | 'gradebook'>): Group[] {
  const candidates = students.filter(({ kind }) => kind === 'moodle' || kind === 'canvas');
  const groups = new Map<string, Group>();
  for (const people of candidates.length > 0 ? listsOf(facts) : []) {
    const ids = [...students.map(({ id }) => id), ...people.flatMap((person) => [...new Set(idsIn(person))])];
    const uses = groupBy(ids, (id) => id.toLowerCase());
    // A group's own id is a number of the same kind as its members', so none of those can be a member's id here.
    const memberOf = (person: Person): Student => ({
      id: `member-${person.ids[0]?.value}`,
      name: person.name,
      ownIds: idsIn(person).filter((id) => uses.get(id.toLowerCase())?.length === 1),
      enrolled: [{ ids: person.ids, name: person.name }],
    });
    for (const [{ id }, { rows, by }] of matchStudents(candidates, people))
      if (by === 'group' && !groups.has(id)) groups.set(id, { id, members: rows.map(memberOf) });
  }
  return [...groups.values()];
}

const idsIn = ({ ids }: Person): string[] =>
  ids.flatMap(({ value, kind }) => (kind === 'moodle' ? [value, `Participant ${value}`] : [value]));
