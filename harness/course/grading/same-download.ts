/** Tells another assignment's download from a later one of this assignment, before any of it is kept. */
import type { Assignment } from '../../core/model/assignment.js';
import type { Upload } from '../../core/model/submission.js';
import { UsageError } from '../../core/support/errors.js';
import { listOf } from '../../core/support/text.js';
import type { Ledger } from '../folder/facts.js';
import type { Store } from '../folder/store.js';
import { isProgram } from '../intake/intake.js';
import type { Student } from '../intake/layout.js';
import { numbersIn } from '../sheets/column.js';
import { realName } from '../sheets/matching.js';
import { namesAgree } from '../sheets/names.js';
import type { Input } from './input.js';
import { overrideAdvice } from './same-assignment.js';

/** What a folder's ledger and a download both have. */
interface Owned {
  student: Student;
  attempts: { origin?: string | undefined }[];
}

/** Blackboard puts the assignment's title in each path, and Brightspace its number. */
function siteNamesIn(all: Owned[]): string[] {
  const nameIn = ({ id, kind }: Student, path = ''): string | undefined =>
    kind === 'brightspace'
      ? /^\d+-(\d+) - /.exec(path)?.[1]
      : kind === 'login' && path.includes(`_${id}_`)
        ? path.slice(0, path.lastIndexOf(`_${id}_`, path.search(/_\d{4}(-\d\d){5}/)))
        : undefined;
  return [
    ...new Set(all.flatMap(({ student, attempts }) => attempts.flatMap(({ origin }) => nameIn(student, origin) ?? []))),
  ];
}

function otherSiteName(kept: Owned[], arrived: Owned[], { name, title }: Assignment): string | undefined {
  const known = siteNamesIn(kept);
  const isCalled = (own: string, other: string): boolean =>
    numbersIn(own) === numbersIn(other) && namesAgree(own, other);
  const isOurs = (other: string): boolean => known.includes(other) || isCalled(title, other) || isCalled(name, other);
  const other = known.length > 0 && siteNamesIn(arrived).find((found) => !isOurs(found));
  return other ? `the course site calls it "${other}", and the earlier work "${known[0]}"` : undefined;
}

/** Moodle numbers the participants anew for each assignment. */
function otherNumbers(kept: Owned[], arrived: Owned[]): string | undefined {
  const named = (all: Owned[]): [string, string][] =>
    all.flatMap(({ student }) => {
      const name = student.kind === 'moodle' && realName({ ...student, name: student.siteName ?? student.name });
      return name ? [[name, student.id] as [string, string]] : [];
    });
  const names = new Set(named(kept).map(([name]) => name));
  const pairs = new Set(named(kept).map(String));
  const again = named(arrived).filter(([name]) => names.has(name));
  return again.length >= 2 && !again.some((pair) => pairs.has(String(pair)))
    ? 'Moodle gives the same students other numbers'
    : undefined;
}

async function anyHasProgram(
  uploads: (() => Upload | Promise<Upload> | undefined)[],
  { programs }: Assignment,
): Promise<boolean> {
  for (const read of uploads) {
    // Work that cannot be read shows nothing here, and gets its message when it is graded.
    const upload = await (async () => read())().catch(() => undefined);
    if (upload?.files.some(({ path }) => isProgram(path, programs))) return true;
  }
  return false;
}

export async function refuseOtherDownload(store: Store, { submitters }: Input, assignment: Assignment): Promise<void> {
  const kept = store
    .studentFolders()
    .map((folder): Ledger & { folder: string } => ({ ...store.ledger(folder), folder }));
  if (kept.length === 0) return;
  const arrivedHas = await anyHasProgram(
    submitters.flatMap(({ attempts }) => attempts.map(({ upload }) => upload)),
    assignment,
  );
  const keptHas = await anyHasProgram(
    kept.flatMap(({ folder, attempts }) => attempts.map((attempt) => () => store.upload(folder, attempt))),
    assignment,
  );
  // Then it is the earlier download that was the wrong one.
  if (arrivedHas && !keptHas) return;
  const isDownload =
    submitters.length > 1 && submitters.every(({ attempts }) => attempts[0]?.origin?.match(/[/_]| - /));
  const mains = listOf(
    assignment.programs.map(({ main }) => main),
    'or',
  );
  const sign =
    otherSiteName(kept, submitters, assignment) ??
    otherNumbers(kept, submitters) ??
    (isDownload && keptHas && !arrivedHas ? `nobody in it has ${mains}` : undefined);
  if (sign)
    throw new UsageError(
      `This input seems to be for another assignment than ${store.folder} holds: ${sign}. ${overrideAdvice}`,
    );
}
