import type { FileEntry } from './file.js';
import type { ProgramSpec } from './language.js';

/** One thing that was mended or left out on the way in. */
export type Repair =
  | { kind: 'unpacked' | 'notebook' | 'missing' | 'line-ends' | 'long-name'; path: string }
  | { kind: 'left-out'; path: string; why: Unsafe | 'compiled' }
  | { kind: 'too-large'; path: string; mebibytes: number }
  /** node_modules is too large. */
  | { kind: 'packages' }
  | { kind: 'bad-archive'; path: string; error: string }
  | { kind: 'chosen'; path: string; passedOver: string[]; byName: boolean }
  /** With `isAll`, no file lies outside the folder that is graded. */
  | { kind: 'folder'; path: string; isAll: boolean }
  | { kind: 'renamed'; path: string; as: string }
  | { kind: 'marked'; path: string }
  | { kind: 'lost-letters'; path: string; line: number }
  /** From a grade folder of 1.1.0, which kept only the sentence. */
  | { kind: 'worded'; text: string };

/** Why a file must not be read: it is a link, or no plain file, or its path leads outside its folder. */
export type Unsafe = 'link' | 'special' | 'outside';

/** Files as they were handed in, and what was left out on the way. */
export interface Upload {
  files: FileEntry[];
  repairs: Repair[];
}

/** A student's files, cleaned up and ready to grade. */
export interface Submission {
  /** The entry of the assignment's `programs` that it follows. `main` is a path among `files`. */
  program: ProgramSpec;
  /** Sources are UTF-8 with LF line ends, unless they declare an encoding. */
  files: FileEntry[];
  repairs: Repair[];
  /** Where an assignment has several programs: the others that were handed in. */
  others?: Submission[] | undefined;
}
