/** Tells another assignment's download from a later one of this assignment, before any of it is kept. */

import { randomUUID } from 'node:crypto';
import type { Assignment } from '../../core/model/assignment.js';
import type { Upload } from '../../core/model/submission.js';
import { hasError } from '../../core/report/redact.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { UsageError } from '../../core/support/errors.js';
import { listOf } from '../../core/support/text.js';
import { parserFor } from '../../host/syntax/parser.js';
import { type Backend, type Done, Halt } from '../backend.js';
import type { Attempt, Ledger } from '../folder/facts.js';
import type { Store } from '../folder/store.js';
import { isProgram } from '../intake/intake.js';
import type { Student } from '../intake/layout.js';
import { numbersIn } from '../sheets/column.js';
import { realName } from '../sheets/matching.js';
import { namesAgree } from '../sheets/names.js';
import type { Input } from './input.js';
import { overrideAdvice } from './same-assignment.js';
import { workIn } from './take-in.js';

/** What a folder's ledger and a download both have. */
interface Owned {
  student: Student;
  attempts: { origin?: string | undefined }[];
}

type Kept = Ledger & { folder: string };
type Means = { store: Store; assignment: Assignment; backend: Backend };

/** How many students it takes for lost scores to show another assignment, and how many are tried. */
const sample = { least: 3, most: 8 };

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

/** Where every assignment has a main.py, only what the programs do can tell. Most inputs clear themselves at once. */
async function lostScores(
  kept: Kept[],
  { submitters }: Input,
  { store, assignment, backend }: Means,
): Promise<string | undefined> {
  const byId = new Map(kept.map((ledger) => [ledger.student.id, ledger]));
  const tried: { upload: Upload; score: number }[] = [];
  for (const { student, attempts } of submitters) {
    const ledger = byId.get(student.id);
    const upload =
      ledger &&
      (await attempts
        .at(-1)
        ?.upload()
        .catch(() => undefined));
    if (!upload) continue;
    const named = workIn(upload, ledger.folder, ledger.attempts, store);
    if (ledger.attempts.some(({ work }) => work === named)) return undefined;
    const result = store.marked(ledger.folder, ledger.attempts.at(-1) as Attempt)?.result;
    if (result?.score && 2 * result.score >= result.maxScore) tried.push({ upload, score: result.score });
    if (tried.length === sample.most) break;
  }
  if (tried.length < sample.least) return undefined;
  for (const { upload, score } of tried) {
    const trying = async (): Promise<Done> =>
      backend.grade({ submission: await prepareSubmission(upload, assignment.programs, parserFor) }, randomUUID());
    const done = await trying().catch((error: unknown) => (error instanceof Halt ? Promise.reject(error) : undefined));
    if (!done || hasError(done.result) || 2 * done.result.score >= score) return undefined;
  }
  return `all ${tried.length} students whose new work was tried would lose over half of their score`;
}

export async function refuseOtherDownload(input: Input, means: Means): Promise<void> {
  const [{ submitters }, { store, assignment }] = [input, means];
  const kept = store.studentFolders().map((folder): Kept => ({ ...store.ledger(folder), folder }));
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
    (isDownload && keptHas && !arrivedHas ? `nobody in it has ${mains}` : await lostScores(kept, input, means));
  if (sign)
    throw new UsageError(
      `This input seems to be for another assignment than ${store.folder} holds: ${sign}. ${overrideAdvice}`,
    );
}
