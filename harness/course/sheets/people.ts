/** Who the rows of a roster or gradebook are, and what kind of id each column holds. */
import type { Id, IdKind, Person } from '../intake/layout.js';
import type { Sheet, SheetRow } from './sheet.js';

/** By heading, in the order in which they serve as a student's id. */
const kinds: Record<string, IdKind | undefined> = {
  id: undefined,
  canvasuserid: 'canvas',
  studentid: 'number',
  userid: undefined,
  identifier: undefined,
  sid: 'number',
  sisuserid: 'number',
  idnumber: 'number',
  studentnumber: 'number',
  orgdefinedid: 'number',
  sisloginid: 'login',
  loginid: 'login',
  login: 'login',
  username: 'login',
  githubusername: undefined,
  github: undefined,
  email: 'email',
  emailaddress: 'email',
};
export const idKeys = Object.keys(kinds);

export interface Listed extends Person {
  row: SheetRow;
}

/** Some ids show their kind themselves. */
export function idOf(text: string, kind?: IdKind): Id {
  const participant = /^Participant (\d+)$/i.exec(text)?.[1];
  return participant
    ? { value: participant, kind: 'moodle' }
    : { value: text, kind: /.@./.test(text) ? 'email' : kind };
}

/** An id without what a spreadsheet does to it, such as dropping zeros or grouping digits. */
export function plainId(id: string): string {
  const text = id.toLowerCase().replace(/^'|^="|"$/g, '');
  const digits = text
    .replace(/[.,]0{1,2}$/, '')
    .replace(/^\d{1,3}([,. \u00a0\u202f']\d{3})+$/, (grouped) => grouped.replace(/\D/g, ''));
  return /^\d+$/.test(digits) ? digits.replace(/^0+(?=\d)/, '') : text;
}

/** Brightspace puts # before each id. */
export const hasMarkedIds = (sheet: Sheet): boolean =>
  sheet.columns('orgdefinedid', 'endoflineindicator').length > 0 ||
  sheet.rows.every(({ cells }) => cells[0]?.startsWith('#'));

/** One for each row. A row that is nobody's has no ids. */
export function peopleIn(sheet: Sheet): Listed[] {
  const isCanvas =
    sheet.columns('sisuserid', 'sisloginid').length > 0 || sheet.columns('student', 'section').length > 1;
  const idColumns = idKeys.flatMap((key) =>
    sheet.columns(key).map((column) => ({ column, kind: key === 'id' && isCanvas ? 'canvas' : kinds[key] })),
  );
  const whole = sheet.columns('name', 'fullname', 'studentname', 'student').slice(0, 1);
  const nameColumns =
    whole.length > 0 ? whole : sheet.columns('firstname', 'givenname', 'lastname', 'surname', 'familyname');
  const [groupColumn = -1] = sheet.columns('group', 'groupname', 'team');
  const [timeColumn = -1] = sheet.columns('lastmodifiedsubmission');
  const [statusColumn = -1] = sheet.columns('status');
  const handedInOf = ({ cells, line }: SheetRow): Person['handedIn'] => {
    const text = cells[timeColumn] ?? '';
    return /\d/.test(text) ? { text, line, isLate: /\blate\b/i.test(cells[statusColumn] ?? '') } : undefined;
  };
  const mark = hasMarkedIds(sheet) ? /^#/ : /^/;
  return sheet.rows.map((row) => ({
    row,
    ids: idColumns
      .map(({ column, kind }) => idOf((row.cells[column] ?? '').replace(mark, ''), kind))
      .filter(({ value }) => value),
    name: nameColumns
      .map((column) => row.cells[column] ?? '')
      .join(' ')
      .trim(),
    group: row.cells[groupColumn] || undefined,
    handedIn: handedInOf(row),
  }));
}
