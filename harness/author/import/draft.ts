/** What a format is given, and what it makes of it. */
import type { FileEntry } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { RawAssignment, RawCase, RawDefaults } from '../../core/spec/schema.js';

/** A place in the imported files. */
export interface At {
  file: string;
  line?: number | undefined;
}

/** Something that was not carried over. */
export interface Remark extends At {
  text: string;
  /** It is a whole test, worth these points. */
  points?: number;
}

/** The folder or zip that holds the tests. */
export interface Origin {
  name: string;
  files: FileEntry[];
  /** What the user named as the solution. */
  solution?: FileEntry[] | undefined;
  /** What the user named as the file that students hand in. */
  main?: string | undefined;
  /** Formats add to it as they read. */
  remarks: Remark[];
  /** Asks the toolchains which of these files starts the program. */
  programIn(files: FileEntry[]): Promise<ProgramSpec>;
}

export interface DraftStep {
  title: string;
  /** Absent: the sum of the weights. */
  points?: number | 'one for each test' | undefined;
  allOrNothing?: boolean | undefined;
  program?: string | undefined;
  defaults?: RawDefaults | undefined;
  cases?: RawCase[];
  suite?: string[];
  only?: string[] | undefined;
  hidden?: boolean | undefined;
  support?: string[];
}

export interface Draft {
  title?: string | undefined;
  programs: ProgramSpec[];
  steps: DraftStep[];
  /** What the steps name, by its path in the assignment. */
  files?: FileEntry[];
  provided?: FileEntry[];
  starter?: FileEntry[];
  solution?: FileEntry[] | undefined;
  /** A program that lies beside the tests. It is a solution if it passes them, and else a starter if students get it. */
  beside?: { files: FileEntry[]; isHandedOut: boolean } | undefined;
  handout?: string | undefined;
  limits?: RawAssignment['limits'];
  /** Set where the time limit is to follow from the solution's time. */
  timedAt?: At | undefined;
}

export interface Format {
  /** As in "This is …". */
  title: string;
  /** The file that tells it, for the list of formats. */
  sign: string;
  fits(origin: Origin): boolean | Promise<boolean>;
  read(origin: Origin): Promise<Draft>;
}

export const fileAt = (files: FileEntry[], ...paths: string[]): FileEntry | undefined =>
  paths.flatMap((path) => files.find((file) => file.path === path) ?? [])[0];

/** The files under a folder, by their paths within it. */
export const within = (folder: string, files: FileEntry[]): FileEntry[] =>
  files.flatMap((file) =>
    file.path.startsWith(`${folder}/`) ? { ...file, path: file.path.slice(folder.length + 1) } : [],
  );
