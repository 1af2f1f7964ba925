import type { Assignment } from '../../core/model/assignment.js';
import type { Submission, Upload } from '../../core/model/submission.js';
import { looseName } from '../../core/submission/choose.js';
import { deepest, Tally } from '../../core/submission/errors.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { UsageError } from '../../core/support/errors.js';
import { didYouMean } from '../../core/support/suggest.js';
import { byName, listOf } from '../../core/support/text.js';
import { isZip, readEntries, unpackZips } from '../../host/files/unpack.js';
import { openZip, type ZipEntry } from '../../host/files/zip.js';
import type { Claim, Student } from './layout.js';
import { claimByName, folders } from './layouts/folders.js';
import { layouts } from './layouts/index.js';
import { listInput, mostEntries } from './listing.js';

/** One attempt, as a download has it. */
export interface HandedIn {
  /** ISO 8601. With no zone, it is this machine's. */
  time?: string | undefined;
  /** What the course site says, where it says so. */
  late?: boolean | undefined;
  /** Its path in the download, by which a course site takes feedback back. */
  origin?: string | undefined;
  /** The files, with archives opened. Throws `Ungradable` when they cannot be read. */
  upload(): Promise<Upload>;
}

export interface Submitter {
  student: Student;
  /** The earliest first. Never empty. */
  attempts: HandedIn[];
  /** Throws `Ungradable` when there is nothing to grade. */
  read(): Promise<Submission>;
}

export interface Intake {
  layout: string;
  submitters: Submitter[];
  /** Files at the top that are nobody's submission. */
  ignored: string[];
  close(): void;
}

const largestInnerZip = 2 ** 30;
const topOf = (path: string): string => path.replace(/\/.*/s, '/');

export async function openIntake(
  input: string,
  assignment: Assignment,
  skipped: string,
  forced?: string,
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
      const inner = layout === folders && depth < deepest.zips ? await unwrapped(entries, assignment) : undefined;
      if (inner) entries = inner;
      else return { layout: layout.title, ...assign(entries, claim, assignment, input), close: listing.close };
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

/** The inside of a lone folder or zip, unless that is one student's submission. */
async function unwrapped(entries: ZipEntry[], { programs }: Assignment): Promise<ZipEntry[] | undefined> {
  const claimed = entries.filter(({ path }) => claimByName(path).students.length > 0);
  const [first] = claimed;
  const top = topOf(first?.path ?? '');
  if (!first || claimed.some(({ path }) => topOf(path) !== top)) return undefined;
  let inner = claimed.map((entry) => ({ ...entry, path: entry.path.slice(top.length) })).filter(({ path }) => path);
  if (isZip(top) && !first.refusal) {
    if (first.size > largestInnerZip) throw new UsageError(`${top} is larger than 1 GiB. Unpack it first.`);
    inner = (await openZip(await first.read(), top, mostEntries)).entries;
  }
  const isSubmission = inner.some(
    ({ path }) => !path.includes('/') && programs.some(({ main }) => looseName(main) === looseName(path)),
  );
  return inner.length === 0 || isSubmission ? undefined : inner;
}

function assign(
  entries: ZipEntry[],
  claim: (path: string) => Claim | undefined,
  assignment: Assignment,
  input: string,
): Pick<Intake, 'submitters' | 'ignored'> {
  const found = new Map<string, { student: Student; entries: ZipEntry[] }>();
  const ignored = new Set<string>();
  for (const entry of entries.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const named = claimByName(entry.path);
    const { students, path } = claim(entry.path) ?? named;
    const isStray = entry.refusal !== undefined && /^(\.\.?)?\//.test(entry.path);
    if (isStray || named.students.length === 0) ignored.add(isStray ? entry.path : topOf(entry.path));
    for (const student of isStray ? [] : students) {
      const known = found.get(student.id) ?? { student: { ...student }, entries: [] };
      if (student.late) known.student.late = true;
      known.entries.push({ ...entry, path });
      found.set(student.id, known);
    }
  }
  if (found.size === 0)
    throw new UsageError(
      `${input} holds no submissions. Give the folder or zip with a file or folder for each student.`,
    );
  const submitters = [...found.values()].map(({ student, entries: own }) => {
    const upload = async (): Promise<Upload> => {
      const tally = new Tally();
      return unpackZips(await readEntries(own, tally), tally);
    };
    return {
      student,
      attempts: [{ late: student.late, upload }],
      read: async (): Promise<Submission> => prepareSubmission(await upload(), assignment.programs),
    };
  });
  return { submitters: submitters.sort((a, b) => byName(a.student.id, b.student.id)), ignored: [...ignored] };
}
