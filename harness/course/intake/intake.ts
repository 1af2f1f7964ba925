import type { Assignment } from '../../core/model/assignment.js';
import { isArchive } from '../../core/submission/archives.js';
import { looseName } from '../../core/submission/choose.js';
import { deepest } from '../../core/submission/errors.js';
import { UsageError } from '../../core/support/errors.js';
import { didYouMean } from '../../core/support/suggest.js';
import { listOf } from '../../core/support/text.js';
import type { ZipEntry } from '../../host/files/zip.js';
import { type Assigned, assign, topOf } from './assign.js';
import type { Claim } from './layout.js';
import { claimByName, folders } from './layouts/folders.js';
import { layouts } from './layouts/index.js';
import { listInMemory, listInput } from './listing.js';

export type { HandedIn, Submitter } from './assign.js';

export interface Intake extends Assigned {
  layout: string;
  close(): void;
}

export async function openIntake(
  input: string,
  assignment: Assignment,
  skipped: string,
  forced?: string,
  isStudent = (_name: string): boolean => false,
): Promise<Intake> {
  const names = Object.keys(layouts);
  if (forced && !names.includes(forced))
    throw new UsageError(
      `There is no layout "${forced}".${didYouMean(forced, names)} The layouts are ${listOf(names)}.`,
    );
  const listing = await listInput(input, skipped);
  try {
    let { entries } = listing;
    for (let depth = 0; ; depth++) {
      const { layout, claim } = await detect(entries, forced);
      const inner =
        layout === folders && depth < deepest.zips ? await unwrapped(entries, assignment, isStudent) : undefined;
      if (inner) {
        entries = inner;
        continue;
      }
      const assigned = assign(entries, claim, assignment.programs);
      if (assigned.submitters.length > 0) return { layout: layout.title, ...assigned, close: listing.close };
      throw new UsageError(
        `${input} holds no submissions. Give the folder or zip with a file or folder for each student.`,
      );
    }
  } catch (error) {
    listing.close();
    throw error;
  }
}

async function detect(
  entries: ZipEntry[],
  forced: string | undefined,
): Promise<{ layout: typeof folders; claim: (path: string) => Claim | undefined }> {
  const tops = [...new Set(entries.map(({ path }) => topOf(path)))].filter(
    (path) => claimByName(path).students.length > 0,
  );
  for (const [name, layout] of Object.entries(layouts)) {
    if (name !== (forced ?? name)) continue;
    const claim = await layout.open(entries);
    const fitting = tops.filter(claim).length;
    if (fitting > 0 && (forced || 2 * fitting >= tops.length)) return { layout, claim };
  }
  return { layout: folders, claim: claimByName };
}

/** A notebook can stand for the program. */
const stemOf = (path: string): string => looseName(path).replace(/\.\w+$/, '');

export const isProgram = (path: string, programs: Assignment['programs']): boolean =>
  programs.some(({ main }) => stemOf(main) === stemOf(path));

/** The inside of a lone folder or zip, unless that is one student's submission. */
async function unwrapped(
  entries: ZipEntry[],
  { programs }: Assignment,
  isStudent: (name: string) => boolean,
): Promise<ZipEntry[] | undefined> {
  const claimed = entries.filter(({ path }) => claimByName(path).students.length > 0);
  const [first] = claimed;
  const top = topOf(first?.path ?? '');
  if (!first || claimed.some(({ path }) => topOf(path) !== top)) return undefined;
  if (claimByName(top).students.some(({ id }) => isStudent(id))) return undefined;
  let inner = claimed.map((entry) => ({ ...entry, path: entry.path.slice(top.length) })).filter(({ path }) => path);
  if (isArchive(top) && !first.refusal) inner = await listInMemory(first);
  const isSubmission = inner.some(({ path }) => !path.includes('/') && isProgram(path, programs));
  return inner.length === 0 || isSubmission ? undefined : inner;
}
