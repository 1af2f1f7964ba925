/** How each course site lays out the sheet that it takes grades from. */
import { keyOf, type Sheet, type SheetRow } from './sheet.js';

export interface Site {
  isHeader(keys: string[]): boolean;
  /** The assignment's title, if this is the heading of a column of grades. Empty if the sheet is for one assignment. */
  titleIn(heading: string): string | undefined;
  /** Gives a student's maximum as the sheet writes it, and where, for a message. */
  maximumIn(sheet: Sheet, column: number): (row: SheetRow) => { text: string; line?: number | undefined };
  /** Whether the column takes words or letters in place of points. */
  isScale(sheet: Sheet, column: number): boolean;
  /** It exports a complete/incomplete column as full points and 0, and takes any number above 0 for complete. */
  hidesPassFail?: boolean;
  /** What stands for no grade, beside an empty cell. */
  blank?: RegExp;
  /** What stands for an excused student. */
  excused?: string;
  /** What the instructor must know to upload the sheet. */
  advice?: string;
}

const inHeading =
  (pattern: RegExp): Site['maximumIn'] =>
  ({ headings }, column) =>
  () => ({ text: pattern.exec(headings[column] ?? '')?.[1] ?? '' });

const moodle: Site = {
  isHeader: (keys) => keys.includes('identifier') && keys.includes('grade'),
  titleIn: (heading) => (keyOf(heading) === 'grade' ? '' : undefined),
  maximumIn(sheet) {
    const [column = -1] = sheet.columns('maximumgrade');
    return ({ cells, line }) => ({ text: cells[column] ?? '', line });
  },
  isScale: (sheet) => sheet.columns('scale').length > 0,
  advice:
    'Moodle skips each grade that it has changed since the worksheet was downloaded, as by an earlier upload. To upload again, tick "Allow updating records that have been modified more recently in Moodle than in the spreadsheet".',
};

/** Moodle's export of the whole gradebook, where the worksheet is for one assignment. It gives no maximum. */
const moodleExport: Site = {
  isHeader: (keys) =>
    (keys.includes('emailaddress') || keys.includes('idnumber')) && keys.some((key) => /.real$/.test(key)),
  titleIn: (heading) =>
    / total \(Real\)$/i.test(heading)
      ? undefined
      : /^(?:(?:Assignment|External tool): )?(.*) \(Real\)$/is.exec(heading)?.[1],
  maximumIn: () => () => ({ text: '' }),
  isScale: () => false,
  blank: /^-$/,
  advice:
    'In Moodle, import it under Grades as a CSV file. Map the email address or ID number to the user, and only the columns that were filled in to their grade items.',
};

const canvas: Site = {
  isHeader: (keys) => keys.includes('id') && (keys.includes('student') || keys.includes('lastname')),
  titleIn: (heading) => /^(.*)\(\d+\)$/s.exec(heading)?.[1],
  maximumIn({ rows }, column) {
    const label = rows.find(({ cells }) => cells.some((cell) => keyOf(cell) === 'pointspossible'));
    return () => ({ text: label?.cells[column] ?? '', line: label?.line });
  },
  // Canvas turns points into letters by itself. These words are in a sheet only where someone has typed them.
  isScale: ({ rows }, column) => rows.some(({ cells }) => /^((in)?complete|pass|fail)$/i.test(cells[column] ?? '')),
  hidesPassFail: true,
  excused: 'EX',
};

const brightspace: Site = {
  isHeader: (keys) =>
    (keys.includes('orgdefinedid') || keys.includes('username')) &&
    keys.some((key) => /pointsgrade|^endoflineindicator$/.test(key)),
  titleIn: (heading) => /^(.*) (?:Points Grade|Grade Symbol|Text Grade)(?: <.*>)?$/is.exec(heading)?.[1],
  maximumIn: inHeading(/Max ?Points: ?([^\s>]+)/i),
  isScale: ({ headings }, column) => / (Grade Symbol|Text Grade)( <.*>)?$/i.test(headings[column] ?? ''),
};

const blackboard: Site = {
  isHeader: (keys) => keys.includes('username') && keys.some((key) => /totalpts|\D\d{3,}$/.test(key)),
  // "up to" marks a column that Blackboard works out itself.
  titleIn: (heading) => (/: up to /i.test(heading) ? undefined : /^(.*?)(?:\[[^[]*\])? ?\|\d+$/s.exec(heading)?.[1]),
  maximumIn: inHeading(/\[Total Pts: ?([^\s\]]+)/i),
  isScale: ({ headings }, column) => /\[Total Pts: \S+ (Letter|Text|Complete)/i.test(headings[column] ?? ''),
  blank: /^Needs (Grading|Marking)/i,
};

export const sites = [moodle, moodleExport, canvas, brightspace, blackboard];
