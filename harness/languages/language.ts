import type { Command, Executable, Runtime } from '../run/executable.js';
import type { Limits } from '../run/limits.js';
import type { Fault } from '../run/recording.js';
import type { FileEntry } from '../support/files.js';

export interface Language {
  title: string;
  /** The endings of its source files, with the dot. */
  extensions: string[];
  /** Whether cases can call its functions and reach its top-level variables. */
  calls: boolean;
  /** Whether its hook can step between functions: to count calls, track open files, or let the reference stand in. */
  standIns: boolean;
  /** How it writes null, true and false, for messages. */
  words: { null: string; true: string; false: string };
  /** For a language whose files must bear the name of what they hold, and may lie in any folder. */
  layout?: { isEntry(source: string): boolean; nameOf(source: string): string | undefined };
  /** Finds the compiler or runtime. Throws a UsageError that names what to install. */
  find(options: ToolOptions, program: ProgramSpec): Promise<Toolchain>;
}

export interface ToolOptions {
  /** The Python to use, by name or path. */
  python?: string;
  /** False starts a process for each case, as on a system without fork. */
  fork?: boolean;
}

export interface Toolchain extends Runtime {
  /** Builds the program, once for each submission. A program that does not build is a fault, not an error. */
  prepare(program: ProgramSpec, files: FileEntry[], build: Build, limits: Limits): Promise<Executable | Fault>;
}

/** An entry of `programs` in assignment.yaml. */
export interface ProgramSpec {
  language: string;
  /** The file that holds the entry point, or the Makefile. */
  main: string;
  /** Other files that students must hand in. */
  files: string[];
  /** Shell commands that replace the language's usual way to build and to run. */
  build?: string;
  run?: string;
}

/** Runs a command on the files, under the same isolation as the cases. */
export type Build = (command: Command, files: FileEntry[]) => Promise<BuildOutcome>;

export interface BuildOutcome {
  /** Zero for success. A build that passes a limit has a non-zero status, and says so in `output`. */
  status: number;
  /** Standard output, then standard error. */
  output: string;
  /** All files of the folder afterwards. */
  files: FileEntry[];
}
