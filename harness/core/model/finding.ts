import type { Matcher, Script } from './assignment.js';
import type { Location } from './location.js';
import type { MemoryError } from './memory.js';
import type { Fault, Recording, Thrown } from './recording.js';
import type { TestFailure } from './suite.js';
import type { Expected, Value } from './value.js';

/** What is wrong, as data. `turn` is an index into the recording's turns, `specTurn` into the script's. */
export type Failure =
  | Fault
  | MemoryError
  | RuleFailure
  | TestFailure
  /** The submission's main file has no code. */
  | { kind: 'empty' }
  /** The submission is the starter, unchanged. */
  | { kind: 'starter' }
  /** A function has an empty body, and fails a case. */
  | { kind: 'unwritten'; name: string; at: Location }
  /** One of the assignment's several programs was not handed in. */
  | { kind: 'absent'; main: string }
  /** No function that the cases call is written, or the program gets nowhere in any case. */
  | { kind: 'unstarted' }
  /** The student's own tests fail their own code or the correct version, pass a faulty one, or are none. */
  | { kind: 'tests'; problem: 'fails' | 'rejects' | 'accepts' | 'none'; at?: Location }
  /**
   * A turn's exact text differs. Both texts are free of what the spec ignores, and the wildcards of
   * `expected` are filled in to agree with `actual`. `offset` is where the first difference lies in
   * the recorded turn's own text.
   */
  | { kind: 'output'; turn: number; specTurn: number; expected: string; actual: string; offset: number }
  /** A turn lacks something that it must show. `actual` is all the text that was searched, and `mended` is that with a near miss put right. */
  | {
      kind: 'not-shown';
      turn: number;
      specTurn: number;
      matcher: Matcher;
      actual: string;
      mended?: string;
      offset?: number;
    }
  /** A turn shows something that it must not: `found`. */
  | { kind: 'shown'; turn: number; specTurn: number; matcher: Matcher; actual: string; found: string }
  /** The text was right so far, but the program read once more where it should have ended. */
  | { kind: 'extra-read'; turn: number }
  /** The text was right so far, but the program ended where it should have read. `unused` may be empty. */
  | { kind: 'ended-early'; turn: number; unused: string[] }
  /** A call ended the program where it should have returned. */
  | { kind: 'exited' }
  | { kind: 'status'; expected: number | 'nonzero'; actual: number }
  | { kind: 'stderr'; expected: string; actual: string }
  /** `stage` is an index into the script's stages. */
  | { kind: 'returned'; expected: Expected; actual: Value; stage?: number }
  /** A `holds` is not true, of `actual` if it is about the value. `isAuthors`: no value can be why it `threw`. */
  | { kind: 'holds'; means: string; actual?: Value | undefined; threw?: string; isAuthors?: boolean }
  /** With no `raised`, nothing was thrown. `message` is set when only that is wrong. */
  | { kind: 'raises'; expected: string; raised?: Thrown; message?: string; stage: number }
  /** A draw does not cover its pool of `count` items, from `least` if they are numbers. `range` and `low` are what the program asked for, where that was seen. */
  | { kind: 'draw'; count: number; least?: number; range?: number; low?: number; at?: Location }
  /** `actual` is absent when there is no such variable. */
  | { kind: 'variable'; name: string; expected: Expected; actual?: Value; stage?: number }
  /** Over many draws, `missing` never came up and `strange` did. */
  | { kind: 'outcomes'; expected: Value[]; missing: Value[]; strange: Value[] }
  /** Every draw comes from this seed, which never changes. It is empty where the program gives none. */
  | { kind: 'same-seed'; seed: string; at?: Location }
  | { kind: 'calls'; name: string; expected: number; actual: number }
  | { kind: 'open-file' }
  /** A missing file counts as empty. */
  | { kind: 'file'; name: string; expected: string; actual: string; exists: boolean }
  /** A file is not there, is there and must not be, or differs from the given bytes at `offset`. */
  | { kind: 'file-state'; name: string; problem: 'missing' | 'present' | 'bytes'; offset?: number };

/** A rule is broken. `message` is the spec's own, and `details` fill in the sentence of a check of `style`. */
export interface RuleFailure {
  kind: 'rule';
  name: string;
  message?: string | undefined;
  style?: string | undefined;
  breaches: { at?: Location | undefined; details?: string[] | undefined }[];
}

/** How grave a finding is: a slip of wording, a fault of logic, or a program that breaks. */
export type Aspect = 'wording' | 'logic' | 'fault';

export type Finding = Failure & {
  aspect: Aspect;
  /** For wording: each line that differs. */
  slips?: Slip[];
  /** For a wrong text that has slips as well: those, and the text with them put right. */
  beside?: { slips: Slip[]; reworded: string };
  /** It comes after the dialogue went astray, so it may only follow from that. */
  consequent?: true;
  /** The case passes without the top-level statements from here on. */
  spoiledAt?: Location;
};

/** One line of fixed text that is not quite right. */
export interface Slip {
  expected: string;
  actual: string;
  /** The first difference, as the text that belongs there and the text that is there. */
  edit: [string, string];
  /** The fixed words of its line; for blank lines, those of the lines before and after. */
  anchors: string[][];
  /** The same for the same wording, whatever the values in the line. */
  key: string;
  /** Of the first difference, in the actual text. */
  offset: number;
  /** The statements that printed the line, or the blank lines and the text on each side, the likeliest first. */
  places: Location[];
}

export interface Traits {
  aspect: Exclude<Aspect, 'wording'>;
  /** What it is about. One about the `submission` or a `function` says nothing of the case that showed it. */
  scope: 'submission' | 'function' | 'case';
  /** It is a `Fault`, with which a recording ends. */
  isEnding?: true;
  /** The program is not valid in its language. */
  invalid?: true;
  /** A spec's hint on the case may well explain it. */
  fitsHint?: true;
}

const ofSubmission: Traits = { aspect: 'fault', scope: 'submission' };
const fault: Traits = { aspect: 'fault', scope: 'case', isEnding: true };
const ofFunction: Traits = { ...fault, scope: 'function' };
const invalid: Traits = { ...fault, scope: 'submission', invalid: true };
const logic: Traits = { aspect: 'logic', scope: 'case', fitsHint: true };

export const traits: Record<Failure['kind'], Traits> = {
  empty: ofSubmission,
  starter: ofSubmission,
  absent: ofSubmission,
  unstarted: ofSubmission,
  syntax: invalid,
  build: invalid,
  missing: ofFunction,
  unwritten: { aspect: 'fault', scope: 'function' },
  parameters: ofFunction,
  crash: fault,
  limit: fault,
  encoding: fault,
  output: logic,
  'not-shown': logic,
  shown: logic,
  'extra-read': logic,
  'ended-early': logic,
  exited: logic,
  status: logic,
  stderr: logic,
  returned: logic,
  holds: logic,
  raises: logic,
  variable: logic,
  outcomes: logic,
  'same-seed': { aspect: 'logic', scope: 'case' },
  calls: logic,
  'open-file': logic,
  file: logic,
  'file-state': logic,
  tests: logic,
  test: logic,
  rule: logic,
  memory: { aspect: 'logic', scope: 'case' },
  draw: { aspect: 'logic', scope: 'case' },
};

/** A crash while loading would show in any case, and a call that does not compile only in its own. */
export function traitsOf(failure: Failure): Traits {
  if (failure.kind === 'crash' && failure.loading) return ofSubmission;
  return failure.kind === 'build' && failure.ofCall ? ofFunction : traits[failure.kind];
}

export const findingOf = (failure: Failure): Finding => ({ ...failure, aspect: traitsOf(failure).aspect });
export const isSlip = ({ aspect }: Finding): boolean => aspect === 'wording';

/** The first finding that is more than a slip, or else the first slip. */
export const gravest = (findings: Finding[]): Finding | undefined =>
  findings.find((finding) => !isSlip(finding)) ?? findings[0];

/** One run, and all that is wrong in it. */
export interface JudgedRun {
  script: Script;
  recording: Recording;
  findings: Finding[];
}
