import type { FileChanges } from './file.js';
import type { Job } from './job.js';
import type { Location, Place, StackFrame } from './location.js';
import type { MemoryError } from './memory.js';
import type { Listing, TestOutcome } from './suite.js';
import type { RecordedTrace } from './trace.js';
import type { Value } from './value.js';
/** A typed line, the end of input, or Ctrl-C. After the end of input, every read ends at once and is not recorded. */
export type Input = { line: string } | Key;
export type Key = { end: true } | { signal: 'INT' };

/** Gives the next input, from what was printed since the last one. Undefined stops the program. */
export type Player = (printed: string) => Input | undefined | Promise<Input | undefined>;

/** Anything that can run jobs: a program in a process, a reference module, or stored recordings. */
export interface Runner {
  /** `reference` answers the calls of `job.standIns`. Calls beyond the free processes wait their turn. */
  run(job: Job, player: Player, reference?: Runner): Promise<Recording>;
  close(): Promise<void>;
}

/** What happened in one run. */
export interface Recording {
  /** Never empty. Only the last turn has no input. */
  turns: RecordedTurn[];
  ending: Ending;
  draws: RecordedDraw[];
  /** The program drew before a call's statements began. Those draws are not in `draws`. */
  drewWhileLoading?: true;
  /** The value of the last statement, for each repeat that finished. */
  returned: Value[];
  /** Each null in the first of those is JavaScript's `undefined`. Only messages tell the two apart. */
  isUndefined?: boolean | undefined;
  /** One for each statement with `check` that was reached. */
  checks: Checked[];
  /** A name that does not exist is absent. */
  inspected: Record<string, Value>;
  calls: Record<string, number>;
  /** The stand-ins that were really called. */
  stoodIn: string[];
  openFiles: { name: string; at?: Location }[];
  /** The files that differ from those the run began with. */
  files: FileChanges;
  /** It is not split into turns, since two streams have no order between them. */
  stderr: string;
  notes: Note[];
  /** Where the function last called by a statement is defined. */
  definition?: Location;
  /** What the compiler found in the program. */
  warnings?: Warning[];
  /** For a run of a student's own tests. */
  tests?: TestCounts;
  /** For a job with `suite`: the tests that began, in order, or the list of them all. */
  suite?: RecordedTest[];
  listing?: Listing;
  /** For a job with `trace`. */
  trace?: RecordedTrace;
}

export interface RecordedTurn {
  printed: string;
  /** Which statement printed the text from each offset on. With no `at`, a stand-in did. */
  sources: { offset: number; at?: Place }[];
  input?: Input;
  /** The statement that made the read which ends this turn. */
  readAt?: Place;
  /** That read takes a single key, as getch does. */
  readsKey?: true;
}

export interface RecordedDraw {
  /** The index of the turn in which it was made. */
  turn: number;
  /** How many outcomes the program asked for, where that can be seen. */
  range?: number;
  /** The least of them, where the program asked for whole numbers and that can be seen. */
  low?: number;
  shuffle?: boolean;
  /** Names the way of drawing, such as "random.gauss", if the script could not decide its outcome. */
  unscripted?: string;
  /** The seed that the program gave the generator. It is empty for one that starts from a fixed seed and was given none. */
  seed?: string;
  at?: Location;
}

export interface Checked {
  value?: Value;
  isUndefined?: boolean | undefined;
  raised?: Thrown;
  inspected: Record<string, Value>;
  /** Where the function that the statement called is defined. */
  definition?: Location;
}

/** A suite's test that began. `from` is how much had been printed by then. */
export interface RecordedTest {
  id: string;
  from: number;
  /** `fault` is what went wrong, where that was no assertion. */
  outcome?: TestOutcome & { fault?: Fault | undefined };
}

export interface TestCounts {
  passed: number;
  failed: number;
  /** The first test that failed. */
  at?: Location;
}

/** A remark that costs nothing. The language's `notes` has the words for each code. */
export interface Note {
  code: string;
  detail?: string;
  at?: Location;
  /** It is worded from this, whatever its code. */
  memory?: MemoryError;
}

export interface Thrown {
  /** The exception's type, or the signal's name. */
  error: string;
  /** The short names of the classes that its type extends. */
  bases?: string[];
  message: string;
  /** The student's frames. The innermost comes last. */
  frames: StackFrame[];
}

export interface Diagnostic {
  message: string;
  at?: Location;
}

/** Code that compiles, but is all but surely wrong. `details` fill in its sentence. */
export interface Warning {
  kind:
    | 'format'
    | 'address'
    | 'no-value'
    | 'assigns-in-test'
    | 'chained-comparison'
    | 'compares-addresses'
    | 'long-character'
    | 'size-of-pointer';
  details: string[];
  at: Location;
}

export type Ending =
  /** The statements of a call all finished. */
  | { kind: 'returned' }
  /** The whole program ended, or a call ended the program. */
  | { kind: 'exited'; status: number; at?: Location }
  /** It asked for input, and the player had none. */
  | { kind: 'waiting' }
  | Fault;

/** A way of going wrong that needs no expectation to be seen. */
export type Fault =
  /**
   * `loading`: before a call's first statement. `warnings`: those of the compiler that may explain it.
   * `readsOnImport`: a test only imported the file, and that asked for input.
   */
  | ({ kind: 'crash'; loading?: boolean; readsOnImport?: boolean; warnings?: Diagnostic[] } & Thrown)
  | { kind: 'syntax'; message: string; at?: Location }
  /** `errors` is empty when none could be picked out of `output`. With `ofCall`, only this job's call does not compile. */
  | { kind: 'build'; errors: Diagnostic[]; output: string; ofCall?: boolean }
  /** `sort` is the language's word for it, where that is not `function`. */
  | { kind: 'missing'; name: string; defined: { name: string; at?: Location }[]; sort?: string | undefined }
  /** A function takes other arguments than the case gives it. `signature` is set where their types do not fit. */
  | { kind: 'parameters'; name: string; given: number; accepts: number; signature?: string; at?: Location }
  /** `cpu` is an endless loop; `idle` is blocked on something other than input. */
  | { kind: 'limit'; limit: 'cpu' | 'idle' | 'output' | 'memory' | 'processes' | 'files'; at?: Location; stuck?: Stuck }
  /** The program printed bytes that are not UTF-8. */
  | { kind: 'encoding' };

/** The loop at `at` came back to the very same state, with no input, draw or clock between, so it could never end. */
export interface Stuck {
  /** The variables that decide whether it ends and that keep one value all the way round, each with its text. */
  unchanged: { name: string; text: string }[];
}

export function isFault(ending: Ending): ending is Fault {
  return !['returned', 'exited', 'waiting'].includes(ending.kind);
}

/** The line, or the name of the key as a transcript has it. */
export const inputText = (input: Input): string =>
  'line' in input ? input.line : 'end' in input ? '{eof}' : '{interrupt}';

export function createRecording(ending: Ending): Recording {
  return {
    turns: [{ printed: '', sources: [] }],
    ending,
    draws: [],
    returned: [],
    checks: [],
    inspected: {},
    calls: {},
    stoodIn: [],
    openFiles: [],
    files: {},
    stderr: '',
    notes: [],
  };
}
