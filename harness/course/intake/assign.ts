/** Sorts a download's entries by student and attempt. */
import type { ProgramSpec } from '../../core/model/language.js';
import type { Upload } from '../../core/model/submission.js';
import { looseName } from '../../core/submission/choose.js';
import { groupBy } from '../../core/support/lists.js';
import { byName } from '../../core/support/text.js';
import { uploadOf } from '../../host/files/unpack.js';
import type { ZipEntry } from '../../host/files/zip.js';
import type { Claim, Student } from './layout.js';
import { claimByName } from './layouts/folders.js';

/** One attempt, as a download has it. */
export interface HandedIn {
  /** ISO 8601. With no offset, it is on the course's clock. */
  time?: string | undefined;
  /** What tells it from the student's other uploads, where the course site gives no time. */
  serial?: string | undefined;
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
}

export interface Assigned {
  submitters: Submitter[];
  /** Files at the top that are nobody's submission. */
  ignored: string[];
  remarks: string[];
}

interface Owned extends Omit<Claim, 'students'> {
  student: Student;
  entry: ZipEntry;
}

export const topOf = (path: string): string => path.replace(/\/.*/s, '/');

export function assign(
  entries: ZipEntry[],
  claim: (path: string) => Claim | undefined,
  programs: ProgramSpec[],
): Assigned {
  const owned: Owned[] = [];
  const ignored = new Set<string>();
  for (const entry of entries.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const claimed = claim(entry.path);
    const { students, ...place } = claimed ?? claimByName(entry.path);
    const isStray = entry.refusal !== undefined && /^(\.\.?)?\//.test(entry.path);
    if (isStray) ignored.add(entry.path);
    else if (students.length === 0 && claimByName(entry.path).students.length === 0) ignored.add(topOf(entry.path));
    else owned.push(...students.map((student) => ({ ...place, student, entry })));
  }
  const submitters = [...groupBy(owned, ({ student }) => student.id).values()].map((own): Submitter => {
    const { student } = own.find((item) => item.student.kind) ?? (own[0] as Owned);
    const late = own.some((item) => item.student.late) || student.late;
    const attempts = [...groupBy(own, ({ attempt }) => attempt?.label).values()]
      .map((files) => ({ ...attemptOf(files, programs), late }))
      .sort((a, b) => Date.parse(a.time ?? '') - Date.parse(b.time ?? '') || 0);
    return { student: { ...student, ...(late && { late }) }, attempts };
  });
  submitters.sort((a, b) => byName(a.student.id, b.student.id));
  const unordered = submitters.filter(({ attempts }) => attempts.length > 1 && attempts.some(({ time }) => !time));
  const remarks = unordered.map(
    ({ student }) => `${student.id}: the times of the attempts cannot be read, so check which one counts.`,
  );
  return { submitters, ignored: [...ignored], remarks };
}

function attemptOf(files: Owned[], programs: ProgramSpec[]): HandedIn {
  const isMain = ({ path }: Owned): boolean => programs.some(({ main }) => looseName(main) === looseName(path));
  const {
    entry,
    attempt,
    serial = attempt?.time ? undefined : attempt?.label,
  } = files.find(isMain) ?? (files[0] as Owned);
  const entries = files.map((file) => ({ ...file.entry, path: file.path }));
  return { time: attempt?.time, serial, origin: entry.path, upload: () => uploadOf(entries, programs) };
}
