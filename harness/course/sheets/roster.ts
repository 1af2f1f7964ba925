import { UsageError } from '../../core/support/errors.js';
import type { Student } from '../intake/layout.js';
import { matchStudents, plainId } from './matching.js';
import { Sheet } from './sheet.js';

const idKeys =
  'id studentid userid identifier sid sisuserid idnumber studentnumber sisloginid login username githubusername github email emailaddress'.split(
    ' ',
  );

export interface Enrolled {
  ids: string[];
  name: string;
}

export function readRoster(file: string): Enrolled[] {
  const sheet = new Sheet(
    file,
    (keys) => keys.some((key) => idKeys.includes(key)),
    'It needs a column named id, login, username or email.',
  );
  const idColumns = sheet.columns(...idKeys);
  const whole = sheet.columns('name', 'fullname', 'studentname', 'student').slice(0, 1);
  const nameColumns =
    whole.length > 0 ? whole : sheet.columns('firstname', 'givenname', 'lastname', 'surname', 'familyname');
  const seen = new Map<string, string>();
  return sheet.rows.flatMap(({ cells, line }) => {
    const ids = idColumns.map((column) => cells[column] ?? '');
    const name = nameColumns
      .map((column) => cells[column] ?? '')
      .join(' ')
      .trim();
    const id = ids.find(Boolean);
    const isHeader = cells.join() === sheet.headings.join();
    if (
      isHeader ||
      /^(Points Possible|Student, Test|Test Student)$/i.test(name) ||
      (!id && !name) ||
      cells[0]?.startsWith('#')
    )
      return [];
    if (!id) throw new UsageError(`${file}:${line}: ${name} has no id. Fill it in, or remove the row.`);
    if (/^\d([.,]\d+)?e\+\d+$/i.test(id))
      throw new UsageError(
        `${file}:${line}: a spreadsheet has rounded the id to ${id}. Format the column as text, and save it again.`,
      );
    if (cells.slice(sheet.headings.length).some(Boolean))
      throw new UsageError(
        `${file}:${line}: this row has more cells than the header. Put quotes around a name that holds "${sheet.separator}".`,
      );
    const earlier = seen.get(id);
    if (earlier !== undefined && earlier !== name)
      throw new UsageError(`${file}:${line}: the id ${id} is also that of ${earlier}. Correct one of them.`);
    seen.set(id, name);
    return earlier === undefined ? [{ ids, name }] : [];
  });
}

/** Gives the submitters their names from the roster, and finds who is on only one side. */
export function applyRoster(submitters: Student[], roster: Enrolled[]): { absent: Student[]; strangers: Student[] } {
  const pairs = matchStudents(submitters, roster, ({ ids }) => ids);
  for (const [student, { ids, name }] of pairs) {
    student.name = name || student.name;
    student.aliases = [
      ...new Set([...(student.aliases ?? []), ...ids.filter((id) => id && plainId(id) !== plainId(student.id))]),
    ];
  }
  const matched = new Set(pairs.values());
  const absent = roster
    .filter((row) => !matched.has(row))
    .map(({ ids, name }) => ({ id: (ids.find(Boolean) as string).replace(/^Participant (?=\d+$)/, ''), name }));
  return { absent, strangers: submitters.filter((student) => !pairs.has(student)) };
}
