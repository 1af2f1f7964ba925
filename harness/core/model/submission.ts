import type { FileEntry } from './file.js';
import type { ProgramSpec } from './language.js';
/** Files as they were handed in, and what was left out on the way. */
export interface Upload {
  files: FileEntry[];
  repairs: string[];
}

/** A student's files, cleaned up and ready to grade. */
export interface Submission {
  /** The entry of the assignment's `programs` that it follows. `main` is a path among `files`. */
  program: ProgramSpec;
  /** Sources are UTF-8 with LF line ends, unless they declare an encoding. */
  files: FileEntry[];
  /** Each thing that was mended on the way in, as a sentence. */
  repairs: string[];
  /** Where an assignment has several programs: the others that were handed in. */
  others?: Submission[] | undefined;
}
