import { plural } from '../../core/support/text.js';
import type { Done } from '../backend.js';
import { isGradable } from '../decisions/standing.js';
import type { Student } from '../intake/layout.js';
import { suspectsOf } from '../overview/charts.js';
import { moveLine } from '../publish/moves.js';
import type { Published } from '../publish/publish.js';
import type { Row } from '../row.js';

/** What a run of `grade` did. */
export interface Outcome extends Published {
  run: number;
  counts: Done['counts'];
  unchanged: number;
  strangers: Student[];
  leftOut: string[];
  /** Those whom --add brought into the folder. */
  newcomers: string[];
  /** Those whose result is from 1.0.0. */
  unkept: string[];
  ignored: string[];
}

const mostListed = 20;

export function summaryOf(outcome: Outcome): string[] {
  const { rows, run, counts, unchanged } = outcome;
  const graded = rows.filter(isGradable);
  const labelled = (status: Row['status'][]): Row[] => rows.filter((row) => status.includes(row.status));
  return [
    `${graded.length} of ${plural(rows.length, 'student')} graded${unchanged > 0 ? ` (${unchanged} unchanged, and not run again)` : ''}.`,
    ...unmarkedLines(rows),
    runsLine(counts),
    ...listed('Added to the class', outcome.newcomers),
    ...listed(
      'No score',
      labelled(['ungradable', 'error']).map(({ student, note }) => `${student.id}: ${note}`),
    ),
    ...listed(
      'Handed in nothing',
      labelled(['missing']).map(({ student }) => `${student.id} ${student.name}`.trim()),
    ),
    ...listed(
      'Not on the roster',
      outcome.strangers.map(({ id }) => id),
    ),
    ...listed('Not graded again, since stepgrade 1.0.0 kept no files; give their download', outcome.unkept),
    ...listed('Not taken for a submission', outcome.ignored),
    ...movedLines(outcome, run),
    ...listed(
      'Graded earlier but not in this input, so dropped from the sheets (--add keeps them in)',
      outcome.leftOut,
    ),
    ...listed('Nearly everyone fails these, so check the spec', suspectsOf(graded)),
    ...closingLines(outcome),
  ];
}

function unmarkedLines(rows: Row[]): string[] {
  const { length } = rows.filter(({ status }) => status === 'unmarked');
  const how = 'Mark them with "stepgrade review FOLDER --as NAME", or "stepgrade mark".';
  return length > 0 ? [`${length} ${length > 1 ? 'are' : 'is'} unmarked, with no score yet. ${how}`] : [];
}

/** What every command says once it has written the sheets. */
export function closingLines({ flags, setAside, remarks, ofZone = [], ofCourse = [], files }: Published): string[] {
  const toLookAt = listed('To look at', flags, Infinity);
  return [...ofCourse, ...toLookAt, ...ofZone, ...remarks, ...setAside, `Wrote ${files.join(', ')}`];
}

/** For a command that writes the sheets only on its way: what has changed, or needs a look. */
export const newsLines = (published: Published | undefined): string[] =>
  published ? [...movedLines(published), ...closingLines({ ...published, remarks: [] }).slice(0, -1)] : [];

export const exitStatusOf = ({ rows }: Published): number =>
  rows.some(({ fault }) => fault === 'stepgrade') ? 3 : rows.some(({ fault }) => fault) ? 2 : 0;

function runsLine({ ran, replayed }: Done['counts']): string {
  const recorded = replayed > 0 ? ` ${plural(replayed, 'run')} came from recordings.` : '';
  return `${ran > 0 ? `Programs ran ${plural(ran, 'time')}.` : 'No program ran.'}${recorded}`;
}

/** Those whom `run` graded have the cases that moved them too. */
function movedLines({ moves = [], rows }: Published, run?: number): string[] {
  const causes = new Map(rows.filter((row) => row.run === run).map(({ student, moved }) => [student.id, moved?.cases]));
  const lines = moves.map((move) => {
    const all = causes.get(move.id) ?? [];
    const cases = [...all.slice(0, 3), ...(all.length > 3 ? [`${all.length - 3} more`] : [])].join('; ');
    return `${moveLine(move)}${cases && ` (${cases})`}`;
  });
  return listed('Scores that moved', lines, Infinity);
}

export function listed(title: string, items: string[], most = mostListed): string[] {
  const rest = items.length > most ? [`  and ${items.length - most} more`] : [];
  return items.length > 0 ? [`${title}:`, ...items.slice(0, most).map((item) => `  ${item}`), ...rest] : [];
}
