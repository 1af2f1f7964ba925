import type { FileEntry } from '../support/files.js';
import type { Value } from './value.js';

/** One run of a program. It holds nothing of what is expected. */
export interface Job {
  /** Statements to run after loading the program without starting it. Absent: run the whole program. */
  call?: Statement[];
  /** How many times to run `call`, with fresh literals each time. */
  repeat: number;
  args: string[];
  /** Top-level variables, which keep these values whatever the top level assigns. */
  variables: Record<string, Value>;
  /** Laid over the program's own files; null removes one. */
  files: Record<string, Buffer | null>;
  draws: Draw[];
  /** Where a shuffle puts the item drawn. */
  shuffleTo: 'first' | 'last';
  /** Dotted names to read after `call`: its own variables first, then the program's. */
  inspect: string[];
  /** Functions whose calls are counted. */
  count: string[];
  /** Functions whose calls are answered from outside. */
  standIns: string[];
  /** Whether to report the files left open after `call`. */
  trackOpenFiles: boolean;
  /** Whether the recording should hold the files that the run wrote. */
  collectFiles: boolean;
  /** The lines that the player will type, as far as they are certain. A hook may give them out itself, one for each read. */
  ahead?: string[] | undefined;
  /** It belongs to a hidden case, so no process that ran it may go on to run one whose output students see. */
  hidden?: boolean | undefined;
}

/** Chance gives item `index` of `count`, from 0. */
export interface Draw {
  index: number;
  count: number;
}

/**
 * `target = callee(args)`, or `target = literal`. A callee is a dotted name. Its first part is a
 * variable of an earlier statement, a top-level name of the main file, or a module or class of the program.
 */
export type Statement = { target?: string } & ({ callee: string; args: Argument[] } | { value: Value });
export type Argument = { name: string } | { value: Value };

export function createJob(fields: Partial<Job> = {}): Job {
  return {
    repeat: 1,
    args: [],
    variables: {},
    files: {},
    draws: [],
    shuffleTo: 'first',
    inspect: [],
    count: [],
    standIns: [],
    trackOpenFiles: false,
    collectFiles: false,
    ...fields,
  };
}

export function overlay(files: FileEntry[], changes: Job['files']): FileEntry[] {
  const added = Object.entries(changes).flatMap(([path, data]) => (data ? [{ path, data }] : []));
  // A file gives way to a folder of the same name, and a folder to a file.
  const paths = Object.keys(changes);
  const clashes = (a: string, b: string): boolean => a === b || a.startsWith(`${b}/`) || b.startsWith(`${a}/`);
  return [...files.filter((file) => !paths.some((path) => clashes(path, file.path))), ...added];
}
