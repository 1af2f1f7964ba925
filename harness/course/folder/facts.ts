/** What a grade folder keeps under facts/. With adjustments.yaml, it gives every sheet and page. */
import type { Assignment } from '../../core/model/assignment.js';
import type { Graded } from '../../core/model/graded.js';
import type { Result } from '../../core/model/result.js';
import type { Student } from '../intake/layout.js';
import { folderNames } from './names.js';
import type { PackedFile } from './sealed.js';

/** The class as the last run of `grade` left it. */
export interface ClassFacts {
  /** The assignment, with no more of each case than its name and weight. */
  outline: Assignment;
  /** The folder of each student who has a row. */
  members: string[];
  /** On the roster, with nothing handed in. */
  absent: Student[];
  roster?: PackedFile | undefined;
  gradebook?: (PackedFile & { column?: string | undefined }) | undefined;
  /** The course's time zone. A time with no offset is on its clock. */
  zone: string;
  /** The last one that was given. */
  seed?: number | undefined;
  /** A digest of each case, by which a mended spec is known. */
  cases?: string[] | undefined;
  groups?: Group[] | undefined;
  lateDays?: LateDays | undefined;
}

/** What a course's `lateDays` leaves for this assignment. It is kept here so that a copy of the folder has the same scores. */
export interface LateDays {
  /** The way from this folder to the one with course.yaml. */
  course: string;
  /** Each student's id, and the days that earlier assignments have left them. */
  left: [string, number][];
}

/** As any release has stored it. */
export type StoredClass = Omit<ClassFacts, 'zone'> & { zone?: string };

/** Those who handed in as one, under this id. */
export interface Group {
  id: string;
  members: Student[];
}

/** What one student has handed in. */
export interface Ledger {
  student: Student;
  /** The earliest first. Never empty. */
  attempts: Attempt[];
}

export interface Attempt {
  /** The digest of the files, under which they, their recordings and their result are kept. */
  work: string;
  /** ISO 8601. */
  time?: string | undefined;
  /** The time is from --time, so it can be corrected, and Moodle's worksheet goes over it. */
  isTimeGiven?: boolean | undefined;
  /** What tells it from the student's other uploads, where the course site gives no time. */
  serial?: string | undefined;
  /** The run that brought it. */
  came?: number | undefined;
  /** What the course site says, where it says so. */
  late?: boolean | undefined;
  /** Its path in the download, by which a course site takes feedback back. */
  origin?: string | undefined;
  /** It came by --add, so a later run of an earlier download does not displace it. */
  added?: boolean | undefined;
  /** It was added by itself, and not in a class's download. */
  isAlone?: boolean | undefined;
  /** A download that lacks it has since been given for the whole class, so its later time does not count. */
  isReplaced?: boolean | undefined;
  /** Why no files could be read from it. */
  refusal?: string | undefined;
}

/** The `work` of an attempt from a folder of stepgrade 1.0.0, which kept a result and no files. */
export const unkeptWork = 'unkept';

/** The `work` of an attempt that a fault of ours kept us from reading. */
export const unreadWork = 'unread';

/** What stands for a result when there is none. */
export interface NoResult {
  format: 1;
  assignment: string;
  score: null;
  maxScore: number;
  reason: string;
  /** Set when the fault lies with us or with the set-up, so that another run may do better. */
  fault?: 'stepgrade' | 'set-up' | undefined;
  steps: [];
}

/** How a score moved since the run before. */
export interface Move {
  from: number | null;
  cases: string[];
}

/** Data, but for one that 1.0.0 or 1.1.0 stored, which is in words. */
export type StoredResult = Graded | Result;

/** A finding as such a result had it, and its `wholeSignOf` now. */
export interface FormerWords {
  cause: string;
  message: string;
  sign: string;
  now: string;
}

/** The grading of one attempt, before any decision. */
export interface Marked {
  result: StoredResult | NoResult;
  formerWords?: FormerWords[] | undefined;
  /** The result in words that this one replaced, for as long as a fault keeps `formerWords` from being known. */
  former?: StoredResult | NoResult | undefined;
  fingerprint: string;
  run: number;
  moved?: Move | undefined;
}

export type GradedAttempt = Attempt & Marked;

/** A student with all that is known of their attempts. */
export interface Member {
  student: Student;
  /** Empty for a student who handed in nothing, who also has no folder. */
  attempts: GradedAttempt[];
  folder?: string | undefined;
  /** For a group, each of its members. */
  members?: Student[] | undefined;
}

/** One member of a group, who has the group's work. */
export const withinGroup = ({ student: { id }, attempts, folder }: Member, student: Student): Member => ({
  student: { ...student, group: id },
  attempts,
  folder,
});

/** Where a student's pages are, under students/. */
export const pagesOf = ({ student, folder }: Member): string | undefined =>
  folder && student.group ? `${folder}/members/${folderNames([student.id]).get(student.id)}` : folder;

export function outlineOf(assignment: Assignment): Assignment {
  const steps = assignment.steps.map((step) => ({
    ...step,
    cases: step.cases.map(({ name, weight, hidden }) => ({ name, weight, hidden, scripts: [] })),
  }));
  return { ...assignment, steps };
}
