/** A grade as facts: plain JSON with no sentence of ours in it. `feedback/` words it as a `Result`. */

import type { Script, Turn } from './assignment.js';
import type { Aspect, Failure, Slip } from './finding.js';
import type { Location } from './location.js';
import type { Checked, Note, RecordedDraw, RecordedTurn, Recording } from './recording.js';
import type { CaseResult, Result, StepResult } from './result.js';
import type { Repair } from './submission.js';
import type { ScriptTest, TestOutcome } from './suite.js';
import type { Why } from './why.js';

export interface Graded extends Omit<Result, 'repairs' | 'notes' | 'decisions' | 'steps'> {
  repairs: Repair[];
  notes: GradedNote[];
  steps: GradedStep[];
}

export interface GradedNote extends Note {
  /** The language that has the words for its code. */
  language: string;
}

export interface GradedStep extends Omit<StepResult, 'cases'> {
  /** The language of the program that the step grades, and what starts that program. */
  language: string;
  command: string;
  cases: GradedCase[];
}

/** A shown case that is `carried` with no `waitsOn` waits on what only a hidden case catches. */
export interface GradedCase
  extends Pick<CaseResult, 'name' | 'status' | 'hidden' | 'waitsOn' | 'credit' | 'complete' | 'trace'> {
  /** Why it is `skipped`: its rule is for other languages, or this one lacks an ability. */
  skipped?: 'rule' | 'ability';
  /** What was thrown, where the status is `error`. */
  error?: string;
  /** The share of its worth that a suite's test gave, though it failed. */
  partial?: number;
  /** The spec's own advice, on a case that failed. */
  hint?: string;
  /** The gravest first, and then each distinct slip. */
  findings?: GradedFinding[];
  /** The runs that the findings are about. */
  runs?: RunFacts[];
}

/** One mistake. A slip has the kind and data of the text in which it lies, and is itself in `slip`. */
export type GradedFinding = Failure & {
  aspect: Aspect;
  /** An index into the case's `runs`. Absent where the case was not played. */
  run?: number;
  /** The student's statement or function that is to blame, with its line of source. */
  location?: Location | undefined;
  /** The statement that printed the text which is wrong, whoever is to blame for it. */
  printedAt?: Location | undefined;
  /** Only on the first finding of a shown case. Reports give its line in place of `location`. */
  why?: Why | undefined;
  /** The case passes if the file is loaded only up to here. */
  spoiledAt?: Location | undefined;
  /** `id` is the same in every case of this grade that shows it, and `key` in every grade. */
  slip?: Slip & { id: number };
  /** On a wrong text that has slips as well, and on each of those: the text with them put right. */
  reworded?: string | undefined;
};

/** As much of a run as it takes to word its findings. Long texts are cut short. */
export interface RunFacts {
  script: ScriptFacts;
  recording: RecordingFacts;
  /** What was typed in each run of the same case that left this one its files. */
  earlier: string[][];
}

/** A finding with all that is needed to word it. */
export interface FailedRun extends RunFacts {
  finding: GradedFinding;
}

export interface ScriptFacts
  extends Pick<Script, 'call' | 'args' | 'variables' | 'now' | 'ignore' | 'ending' | 'stderr' | 'returns'> {
  test?: Pick<ScriptTest, 'id' | 'name' | 'onlySays'> | undefined;
  stdin?: { start: string; isWhole: boolean; lines: number; endsLine: boolean } | undefined;
  /** A short text, the size of a longer one or of bytes, or null where the file is removed. */
  files: Record<string, string | { lines: number } | { bytes: number } | null>;
  draws: PoolFacts[];
  turns: Pick<Turn, 'prints' | 'type'>[];
  /** How many times the call is made. */
  repeat: number;
}

export interface PoolFacts {
  count: number;
  /** The least item of a range of whole numbers. */
  least?: number | undefined;
  /** Its items mean nothing to a student. */
  vague: boolean;
  picked: string[];
}

export interface RecordingFacts
  extends Pick<Recording, 'drewWhileLoading' | 'isUndefined' | 'openFiles' | 'stderr' | 'definition'> {
  turns: Pick<RecordedTurn, 'printed' | 'input'>[];
  ending: { kind: Recording['ending']['kind']; at?: Location | undefined };
  /** As many as the script decides. */
  draws: Pick<RecordedDraw, 'range' | 'low'>[];
  /** The first draw whose outcome the script could not decide. */
  unscripted?: RecordedDraw | undefined;
  checks: Pick<Checked, 'value' | 'isUndefined' | 'definition'>[];
  /** The value of the first call, if it finished. */
  returned: Recording['returned'];
  test?: TestOutcome | undefined;
  /** The statement that made the last read. */
  readAt?: Location | undefined;
}
