/** Finds each student's row in a sheet. In doubt there is none: a grade in the wrong row is worse than one that is missing. */
import { groupBy } from '../../core/support/lists.js';
import { listOf } from '../../core/support/text.js';
import type { Id, IdKind, Person, Student } from '../intake/layout.js';
import { loginsOfClones } from './clones.js';
import { Directory, type Fit } from './directory.js';
import { namesAgree, squashed } from './names.js';
import { idOf } from './people.js';

export interface Match<Row> {
  /** One, or each member of a group, or none. */
  rows: Row[];
  by?: 'id' | 'name' | 'group';
  /** Why a row that might be theirs was not taken. */
  doubt?: string;
  /** The rows that the doubt is about. */
  among?: Row[];
  /** The kind of the column that a bare number was found in, when nothing else bears the match out. */
  guessedKind?: IdKind | undefined;
}

/** A site's own numbers, which other lists seldom have. */
const siteKinds: (IdKind | undefined)[] = ['canvas', 'moodle', 'brightspace'];

/** Someone of one list, to be looked for in another. */
export function studentFor(person: Person): Student {
  const [{ value = '', kind = undefined } = {}] = person.ids;
  return { id: value, kind, name: person.name, enrolled: [person] };
}

export const labelOf = ({ name, ids }: Person): string => name || (ids[0]?.value ?? '');
const rowsOf = <Row>(fits: Fit<Row>[]): Row[] => [...new Set(fits.map(({ row }) => row))];
const doubted = <Row>(doubt: string, among: Row[]): Match<Row> => ({ rows: [], doubt, among });
const several = <Row extends Person>(what: string, rows: Row[]): Match<Row> =>
  doubted(`the ${what} fits ${rows.length} rows (${listOf(rows.slice(0, 3).map(labelOf))})`, rows);

/** Empty where the download gives none. Moodle calls everyone Participant when marking is blind. */
export function realName({ id, name, kind }: Student): string {
  return kind === 'anonymous' || name === 'Participant' || (name === id && kind !== 'moodle') ? '' : name;
}

/** No row is given to two students. With `findsClones`, a folder's name may also end in a row's login. */
export function matchStudents<Row extends Person>(
  students: Student[],
  rows: Row[],
  findsClones = true,
): Map<Student, Match<Row>> {
  const directory = new Directory(rows);
  const names = students.filter(({ kind }) => findsClones && !kind).map(({ id }) => id);
  const logins = loginsOfClones(names, (login) => directory.withId(idOf(login)));
  const matches = new Map(students.map((student) => [student, matchOne(student, directory, logins.get(student.id))]));
  doubtOddColumns(matches);
  const claims = [...matches].flatMap(([student, match]) => match.rows.map((row) => ({ student, row })));
  for (const [row, rivals] of groupBy(claims, (claim) => claim.row)) {
    const ids = listOf(rivals.slice(0, 3).map(({ student }) => student.id));
    if (rivals.length > 1)
      for (const { student } of rivals)
        matches.set(student, doubted(`${ids} fit the same row (${labelOf(row)})`, [row]));
  }
  return matches;
}

function matchOne<Row extends Person>(student: Student, directory: Directory<Row>, login?: string): Match<Row> {
  const { id, kind, siteName = student.name } = student;
  const hasSiteId = kind !== undefined && siteKinds.includes(kind);
  const isListed = hasSiteId && directory.has(kind);
  // The site's own id settles it, whatever a roster has added.
  const asHandedIn: Student = { id, kind, name: siteName };
  const byId = matchById(isListed ? asHandedIn : student, directory, login);
  const members = directory.inGroup(realName(asHandedIn));
  // Moodle's number for a group is no member's. Canvas gives that of one member.
  if (kind === 'moodle' && members.length > 0) {
    const namesake = byId.rows.find((row) => !members.includes(row) && squashed(row.name) === squashed(siteName));
    return namesake
      ? doubted('a group and a participant have this name', [namesake, ...members])
      : { rows: members, by: 'group' };
  }
  if (kind === 'canvas' && byId.rows.some((row) => members.includes(row))) return { rows: members, by: 'group' };
  if (byId.rows.length > 0 || !hasSiteId || isListed) return byId;
  const named = directory.named(realName(student));
  return named.length > 1 ? several('name', named) : named.length === 1 ? { rows: named, by: 'name' } : byId;
}

function matchById<Row extends Person>(student: Student, directory: Directory<Row>, login?: string): Match<Row> {
  const { id, kind, email, enrolled = [] } = student;
  const ids: Id[] = [idOf(id, kind), ...(email ? [idOf(email)] : []), ...enrolled.flatMap((person) => person.ids)];
  const direct = ids.flatMap((own) => directory.withId(own));
  const sure = direct.filter(({ isSure }) => isSure);
  const fits = sure.length > 0 ? sure : direct.length > 0 || kind || !login ? direct : directory.withId(idOf(login));
  const [row, ...others] = rowsOf(fits);
  if (!row) return { rows: [] };
  if (others.length > 0) return several('id', [row, ...others]);
  const name = realName(student);
  const isProven = sure.some((fit) => fit.kind !== 'moodle');
  const isHiddenMember = kind === 'moodle' && name && !row.name && row.group;
  if (!isProven && (isHiddenMember || !namesAgree(name, row.name)))
    return doubted(
      kind === 'moodle'
        ? `number ${id} is ${row.name || 'a participant'} there, so this may be a group's work; give a worksheet that has the group in its Group column`
        : `the row with that id has another name (${row.name})`,
      [row],
    );
  const isGuess = sure.length === 0 && !(name && row.name) && fits.length === 1 && /^\d+$/.test(id);
  return { rows: [row], by: 'id', guessedKind: isGuess ? fits[0]?.kind : undefined };
}

/** One class's numbers are of one kind, so one that is found in another column than most is there by chance. */
function doubtOddColumns<Row extends Person>(matches: Map<Student, Match<Row>>): void {
  const guesses = [...matches].filter(([, { guessedKind }]) => guessedKind);
  for (const alike of groupBy(guesses, ([, { guessedKind }]) => guessedKind).values()) {
    if (2 * alike.length > guesses.length) continue;
    for (const [student, { rows }] of alike)
      matches.set(
        student,
        doubted(`the id fits ${rows.map(labelOf)}, but in another column than other students' ids do`, rows),
      );
  }
}
