import type { ProgramSpec } from '../languages/language.js';
import type { FileEntry } from '../support/files.js';

/** A student's files, cleaned up and ready to grade. */
export interface Submission {
  /** The entry of the assignment's `programs` that it follows. `main` is a path among `files`. */
  program: ProgramSpec;
  /** Sources are UTF-8 with LF line ends. */
  files: FileEntry[];
  /** Each thing that was mended on the way in, as a sentence. */
  repairs: string[];
}
