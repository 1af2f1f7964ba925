import type { FileEntry } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { BuildOrder } from '../../core/model/platform.js';
import type { Fault } from '../../core/model/recording.js';
import type { Value } from '../../core/model/value.js';
import type { SyntaxNode } from '../../core/rules/syntax.js';
import type { Command, Executable, Runtime } from './executable.js';
export interface ToolOptions {
  /** The Python to use, by name or path. */
  python?: string;
  /** False starts a process for each case, as on a system without fork. */
  fork?: boolean;
}

import type { Edit } from '../syntax/edits.js';

/** Finds a language's compiler or runtime. Throws a UsageError that names what to install. */
export type FindToolchain = (options: ToolOptions, program: ProgramSpec) => Promise<Toolchain>;

export interface Toolchain extends Runtime {
  /** Changes whenever its tools do, so that a recording made with others is not reused. */
  version: string;
  /** Whether it can build for jobs that are `checked`. */
  checksMemory?: boolean;
  /**
   * Builds the program, once for each submission. A program that does not build is a fault.
   * A tool that the machine lacks is a UsageError.
   */
  prepare(order: BuildOrder, build: Build): Promise<Executable | Fault>;
  /** For a language whose compiler copies constants: the variables of a source file that a case can name. */
  declarationsIn?: (root: SyntaxNode) => Declaration[];
  /** For `init`: the programs that these files hold, the likeliest first. Several mean that the author must choose. */
  discover?(files: FileEntry[], build: Build): Promise<ProgramSpec[]>;
}

export interface Declaration {
  /** With its package, namespaces and classes, joined by dots. */
  name: string;
  /** The edits of its file that give a constant this value. None where the hook must set it. */
  editsFor(value: Value): Edit[];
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
