import { basename } from 'node:path';
import { UsageError } from '../../core/support/errors.js';
import type { PackedFile } from '../folder/sealed.js';
import type { Person, Student } from '../intake/layout.js';
import { matchStudents, realName } from './matching.js';
import { hasMarkedIds, idKeys, peopleIn, plainId } from './people.js';
import { Remarks } from './remarks.js';
import { Sheet } from './sheet.js';

export interface Roster {
  people: Person[];
  /** What was left out, or may have been misread. */
  remarks: string[];
}

export function readRoster(given: PackedFile): Roster {
  const file = given.path;
  const sheet = new Sheet(
    given,
    (keys) => keys.some((key) => idKeys.includes(key)),
    'It needs a column named id, login, username or email.',
  );
  const remarks = new Remarks();
  const hasComments = !hasMarkedIds(sheet);
  const seen = new Map<string, Person>();
  for (const { row, ...person } of peopleIn(sheet)) {
    const [{ cells, line }, { name }, id] = [row, person, person.ids[0]?.value];
    const refusal = (problem: string): UsageError => new UsageError(`${file}:${line}: ${problem}`);
    if (cells.join() === sheet.headings.join() || /^(Points Possible|Student, Test|Test Student)$/i.test(name))
      continue;
    const isComment = hasComments && cells[0]?.startsWith('#');
    if (isComment) remarks.add(`Lines of ${basename(file)} that begin with #, and were left out`, String(line));
    if (isComment || (!id && !name)) continue;
    if (!id) throw refusal(`${name} has no id. Fill it in, or remove the row.`);
    if (/^\d([.,]\d+)?e\+\d+$/i.test(id))
      throw refusal(`a spreadsheet has rounded the id to ${id}. Format the column as text, and save it again.`);
    if (cells.slice(sheet.headings.length).some(Boolean))
      throw refusal(
        `this row has more cells than the header. Put quotes around a name that holds "${sheet.separator}".`,
      );
    const earlier = seen.get(id);
    if (earlier && earlier.name !== name)
      throw refusal(`the id ${id} is also that of ${earlier.name}. Correct one of them.`);
    if (/\ufffd|\?\?|[ÃÐ][\u0080-\u00bf]/.test(name))
      remarks.add(`Names in ${basename(file)} that look garbled (export it again as UTF-8)`, `${name} on line ${line}`);
    if (!earlier) seen.set(id, person);
  }
  if (seen.size === 0) throw new UsageError(`${file} lists no students. Give a roster with a row for each.`);
  const people = [...seen.values()];
  return { people, remarks: remarks.lines };
}

export interface Attendance {
  absent: Student[];
  strangers: Student[];
  remarks: string[];
}

/** Gives the submitters their names and other ids from the roster, and finds who is on only one side. */
export function applyRoster(submitters: Student[], roster: Roster): Attendance {
  // What an earlier roster said of them must not decide whom this one finds.
  for (const student of submitters)
    Object.assign(student, { name: student.siteName ?? student.name, siteName: undefined, enrolled: undefined });
  const remarks = new Remarks();
  for (const [student, match] of matchStudents(submitters, roster.people)) {
    remarks.addMatch(student, match, 'roster');
    const [person] = match.rows;
    if (!person) continue;
    student.enrolled = match.rows;
    if (match.by === 'group') continue;
    if (person.name) Object.assign(student, { siteName: student.name, name: person.name });
    const ids = [student.email ?? [], person.ids.map(({ value }) => value)].flat();
    student.aliases = [...new Set(ids.filter((id) => plainId(id) !== plainId(student.id)))];
  }
  const strangers = submitters.filter(({ enrolled }) => !enrolled);
  if (strangers.some((student) => student.kind === 'moodle' && !realName(student)))
    remarks.add("The download has no names, so only Moodle's grading worksheet can serve as its roster.");
  const matched = new Set(submitters.flatMap(({ enrolled = [] }) => enrolled));
  const taken = new Set(submitters.map(({ id }) => id));
  const absent = roster.people
    .filter((person) => !matched.has(person))
    .map((person): Student => {
      // Decisions go by id, so an absent student must not share one with whoever handed in.
      const { value, kind } = person.ids.find((id) => !taken.has(id.value)) ?? {
        value: `roster-${person.ids[0]?.value}`,
      };
      return { id: value, kind, name: person.name, enrolled: [person] };
    });
  return { absent, strangers, remarks: [...roster.remarks, ...remarks.lines] };
}
