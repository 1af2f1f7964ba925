import type { FileChanges } from './file.js';
import type { Location } from './location.js';
import type { SuiteJob } from './suite.js';
import type { TraceOrder } from './trace.js';
import type { Value } from './value.js';
/** One run of a program. It holds nothing of what is expected. */
export interface Job {
  /** Statements to run after loading the program without starting it. Absent: run the whole program. */
  call?: Statement[] | undefined;
  /** While the program is loaded for `call`, the top-level statements that begin on these lines are left out. */
  leftOut?: Location[] | undefined;
  /** Run or list the tests of a file among `files`, in place of a call or the whole program. */
  suite?: SuiteJob | undefined;
  /** The one of those tests whose recording is wanted. `withSuites` takes it off, so no hook sees it. */
  test?: string | undefined;
  /** How many times to run `call`, with fresh literals each time. */
  repeat: number;
  args: string[];
  /** Top-level variables, which keep these values whatever the top level assigns. */
  variables: Record<string, Value>;
  /** Laid over the program's own files. */
  files: FileChanges;
  /** All of standard input. The program gets it at its first read, the player is not asked, and no read is recorded. */
  piped?: Uint8Array | undefined;
  /** With none, a seed that the program gives has its usual effect. */
  draws: Draw[];
  /**
   * Where a shuffle puts the item drawn. With `drawn`, and enough draws left, it fills each place in turn by an
   * ordinary draw from the items that are left.
   */
  shuffleTo: 'first' | 'last' | 'drawn';
  /** What the clock says at the start, in milliseconds from 1970. The time zone is UTC. */
  now?: number | undefined;
  /**
   * Milliseconds by which every clock is ahead, `now` too. The process's id, its addresses and the system's entropy are
   * others for each value. It is only for seeing whether a seed changes, so a language without seeds ignores it.
   */
  shift?: number | undefined;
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
  /** The player will type nothing after those lines. */
  aheadIsAll?: boolean | undefined;
  /** It is run on the build that finds memory errors, each of which is a note of the recording. */
  checked?: boolean | undefined;
  /** The hook tells of each line of the student's own code that runs. */
  trace?: TraceOrder | undefined;
  /** It tries an edit, and no score depends on it. It has a time limit of its own. `edit` picks one of a build's edits. */
  trial?: { cpuMs: number; edit?: number } | undefined;
  /** It belongs to a hidden case, so no process that ran it may go on to run one whose output students see. */
  hidden?: boolean | undefined;
}

/** Chance gives item `index` of `count`, from 0. */
export interface Draw {
  index: number;
  count: number;
  /** It is the first pick of a pool that follows another. */
  opensPool?: true;
}

export type Statement = {
  /** A variable of the call, or with dots an attribute to assign to. */
  target?: string;
  /** Its outcome is reported, with these names. If it throws, that is reported too, and the next statement runs. */
  check?: { inspect: string[] };
} & (Invocation | Argument);

/**
 * `callee` is a dotted name. Its first part is a variable of an earlier statement, a top-level name of the main
 * file, a module or class of the program, or else a built-in. Every language with objects has `str`, `len` and `==`.
 */
export interface Invocation {
  callee: string;
  args: Argument[];
  /** Keyword arguments. */
  named?: Record<string, Argument>;
  /** Statements in the program's own language, which are run in place of a call. `callee` is then their last line. */
  code?: string;
}

/** A dotted name, or a literal. */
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
