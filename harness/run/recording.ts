import type { Location } from '../support/location.js';
import type { Job } from './job.js';
import type { Value } from './value.js';

/** Gives the line to type, from what was printed since the last one. Undefined stops the program. */
export type Player = (printed: string) => string | undefined | Promise<string | undefined>;

/** Anything that can run jobs: a student's program, an instructor's solution or a reference module. */
export interface Runner {
  /** `oracle` answers the calls of `job.standIns`. Calls beyond the free processes wait their turn. */
  run(job: Job, player: Player, oracle?: Runner): Promise<Recording>;
  close(): Promise<void>;
}

/** What happened in one run. */
export interface Recording {
  /** Never empty. Only the last turn has nothing typed. */
  turns: RecordedTurn[];
  ending: Ending;
  draws: RecordedDraw[];
  /** The value of the last statement, for each repeat that finished. */
  returned: Value[];
  /** A name that does not exist is absent. */
  inspected: Record<string, Value>;
  calls: Record<string, number>;
  /** The stand-ins that were really called. */
  stoodIn: string[];
  openFiles: { name: string; at?: Location }[];
  /** The files that differ from those the run began with; null for a removed one. */
  files: Job['files'];
  stderr: string;
  /** Where the function last called by a statement is defined. */
  definition?: Location;
  /** A top-level statement that would have started the program while loading, and was left out. */
  skippedStart?: Location;
}

export interface RecordedTurn {
  printed: string;
  /** Which statement printed the text from each offset on. */
  sources: { offset: number; at: Location }[];
  typed?: string;
  /** The statement that made the read which ends this turn. */
  readAt?: Location;
}

export interface RecordedDraw {
  /** The index of the turn in which it was made. */
  turn: number;
  /** How many outcomes the program asked for, where the language tells. */
  range?: number;
  shuffle?: boolean;
  at?: Location;
}

export interface StackFrame extends Location {
  function?: string;
}

export type Ending =
  /** The statements of a call all finished. */
  | { kind: 'returned' }
  /** The whole program ended, or a call ended the program. */
  | { kind: 'exited'; status: number; at?: Location }
  /** It asked for a line, and the player had none. */
  | { kind: 'waiting' }
  | Fault;

/** A way of going wrong that needs no expectation to be seen. */
export type Fault =
  /** `error` is the exception's type or the signal's name. The innermost frame comes last. */
  | { kind: 'crash'; error: string; message: string; frames: StackFrame[] }
  | { kind: 'syntax'; message: string; at?: Location }
  /** `errors` is empty when none could be picked out of `output`. */
  | { kind: 'build'; errors: { message: string; at?: Location }[]; output: string }
  | { kind: 'missing'; name: string; defined: { name: string; at?: Location }[] }
  /** The function's body is empty. */
  | { kind: 'unwritten'; name: string; at?: Location }
  | { kind: 'parameters'; name: string; given: number; accepts: number; at?: Location }
  /** `cpu` is an endless loop; `idle` is blocked on something other than input. */
  | { kind: 'limit'; limit: 'cpu' | 'idle' | 'output' | 'memory' | 'processes' | 'files'; at?: Location }
  /** The program printed bytes that are not UTF-8. */
  | { kind: 'encoding' };

export function isFault(ending: Ending): ending is Fault {
  return !['returned', 'exited', 'waiting'].includes(ending.kind);
}

export function createRecording(ending: Ending): Recording {
  return {
    turns: [{ printed: '', sources: [] }],
    ending,
    draws: [],
    returned: [],
    inspected: {},
    calls: {},
    stoodIn: [],
    openFiles: [],
    files: {},
    stderr: '',
  };
}
