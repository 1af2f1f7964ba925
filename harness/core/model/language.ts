import type { SyntaxNode } from '../rules/syntax.js';
import type { Constructs } from '../source/constructs.js';
import type { Stub, Syntax } from '../source/syntax.js';
import type { FileEntry } from './file.js';
import type { MishapTable } from './mishap.js';
import type { Fault } from './recording.js';
import type { SuiteFacts } from './suite.js';
/** What only some languages let a case do. */
export type Ability =
  /** `call`, and `variables`. */
  | 'calls'
  | 'keywords'
  | 'code'
  | 'raises'
  /** `calls`, and follow-through. */
  | 'standIns'
  | 'closesFiles'
  | 'draws'
  | 'clock'
  /** Running a student's own tests. */
  | 'tests'
  /** Telling of each line as it runs. No case needs it. */
  | 'trace';

/** A breach of a built-in check of style. */
export interface Breach {
  line: number;
  /** What its sentence is filled in with. */
  details?: string[];
  /** Exempt if the starter has this name. */
  name?: string;
  /** It is about more than its line, so it stands even if the starter has that line. */
  broad?: boolean;
}

/** How the search for one small edit tries its edits. */
export interface EditTrials {
  /** How many runs it may take before it gives up. Together they cost about as much as the start of a check. */
  tries: number;
  /** The time limit of each. */
  cpuMs: number;
  /**
   * The edited file is laid over the program that is open, or each edit has its own build, or one build has them all.
   * Then `head` begins each file, and `runs` is the condition that STEPGRADE_EDIT has this number.
   */
  by: 'file' | 'build' | { head: string; runs(edit: number): string };
  /** The way for hundreds of edits in real processes, where that is another. */
  manyBy?: EditTrials['by'];
}

/** What is known of a language without its tools. */
export interface Language {
  title: string;
  /** The endings of its source files, with the dot. With none, it is any language. */
  extensions: string[];
  abilities: Ability[];
  /** Whether 2 and 2.0 are two values or one. */
  numberKinds: 1 | 2;
  /** How it writes these values, for messages. `nan` and `inf` are written so where it has no word of its own. */
  words: { null: string; true: string; false: string; undefined?: string; nan?: string; inf?: string };
  /** Fits "error: message" where a read crashes because the input has ended. */
  endOfInput?: RegExp;
  /** The name of its tree-sitter grammar, for rules and audits. */
  grammar?: string;
  /** What the nodes of that grammar mean. */
  syntax?: Syntax;
  /** Absent where a step cannot have a `suite`. */
  suites?: SuiteFacts;
  /** How diagnosis reads its code and its errors. */
  constructs?: Constructs;
  mishaps?: MishapTable;
  stub?: Stub;
  /** The function with which its interactive prompt shows an object. */
  showsObjectsWith?: string;
  /** The statement that does nothing. */
  emptyStatement: string;
  editTrials?: EditTrials;
  /** Whether `run` in assignment.yaml may, or must, say how the program starts. */
  run: 'refused' | 'optional' | 'required';
  /** The Debian and Ubuntu packages that it needs. */
  systemPackages: string[];
  /** Whether a student's node_modules is part of the program. */
  keepsNodeModules?: boolean;
  /** Whether its programs can misuse memory unseen, so that each case also gets a checked run. */
  checksMemory?: boolean;
  /** The built-in checks of style, by name. */
  styles?: Record<string, (root: SyntaxNode) => Breach[]>;
  /** The sentence for a breach of each. */
  styleMessages?: Record<string, (...details: string[]) => string>;
  /** The sentence for each code of a `Note`. `detail` is already made safe to show. */
  notes?: Record<string, (detail: string) => string>;
  /** A plain sentence on what usually causes this fault, and what to do about it. */
  advise?(fault: Fault): string | undefined;
  /** The paths that a project's own manifest names as its entry points. */
  entriesOf?(files: FileEntry[]): string[];
  /** Whether a source names its own encoding, and so must reach the language as the bytes that it is. */
  declaresEncoding?(data: Uint8Array): boolean;
  /**
   * For a language whose sources may lie in any folder, and whose toolchain finds what each holds.
   * `manifests` are the names of files that mark the top of a project, whose build reads `sourceFolder`.
   */
  layout?: { manifests: string[]; sourceFolder: string; isTest(path: string): boolean };
}

/** An entry of `programs` in assignment.yaml. */
export interface ProgramSpec {
  language: string;
  /** The file that holds the entry point, or the Makefile. */
  main: string;
  /** In a submission with a `layout` and no file of that name: others that may be it. The toolchain decides. */
  alternatives?: string[] | undefined;
  /** Other files that students must hand in. */
  files: string[];
  /** What steps call it, where an assignment has several programs. Entries with one name are forms of one program. */
  name?: string | undefined;
  /** Shell commands that replace the language's usual way to build and to run. */
  build?: string | undefined;
  run?: string | undefined;
}
