import type { Location } from './location.js';

/** The grade of one submission, in words: plain data, from which every report is made. */
export interface Result {
  format: 1;
  assignment: string;
  title: string;
  language: string;
  /** What the program ran inside. `user` is another user's account without bubblewrap. */
  sandbox: 'bubblewrap' | 'user' | 'none';
  /** The seed of the generated cases. */
  seed: number;
  score: number;
  maxScore: number;
  /** What was mended in the handed-in files before grading. */
  repairs: string[];
  /** Remarks that cost no points. */
  notes: Remark[];
  /** What the instructor decided about this submission, a sentence each. */
  decisions?: string[];
  steps: StepResult[];
  durationMs: number;
}

export interface StepResult {
  id: string;
  title: string;
  score: number;
  maxScore: number;
  cases: CaseResult[];
  /** A person marks it, out of these points. It has no cases, and until it is marked its `score` and `maxScore` are 0. */
  byHand?: { points: number; mark?: MarkResult };
}

export interface MarkResult {
  items: { id: string; text: string; points: number }[];
  comments: CommentResult[];
}

export interface CommentResult {
  /** Markdown. It may be empty where the comment only puts an item at a line. */
  text: string;
  /** The id of the item that it is about. */
  item?: string | undefined;
  location?: Location | undefined;
  /** Its line in earlier work, where the work that counts no longer has that line. */
  formerLocation?: Location | undefined;
}

/**
 * `carried` passed once the reference stood in for functions that failed an earlier step.
 * `skipped` cannot be run in the submission's language, and counts in neither score.
 * `error` is a fault of stepgrade's: the score is then not to be trusted.
 */
export type Status = 'passed' | 'failed' | 'carried' | 'skipped' | 'error';

export interface CaseResult {
  name: string;
  status: Status;
  /** Students see only the name and the status of a hidden case. */
  hidden?: true;
  /** One plain sentence on what went wrong. */
  message?: string;
  /** The mistake in a few words, free of the case's own data, so that equal mistakes can be grouped. */
  cause?: string;
  /** The spec's own advice. */
  hint?: string;
  location?: Location;
  /** The functions that the reference stood in for. */
  waitsOn?: string[];
  evidence?: Evidence;
  /** The share of the case's worth that it earned, from 0 to 1. A slip that was charged elsewhere leaves 1. */
  credit?: number;
  /** All that was found wrong, the gravest first. */
  findings?: FindingResult[];
  /** Nothing was left unjudged, so the case would pass but for its `findings`. */
  complete?: true;
  /** The run line by line, for the first case of a few mistakes. The JSON report leaves it out. */
  trace?: TraceView;
}

/** A run as people step through it. Long loops are folded. */
export interface TraceView {
  /** The student's files in which a line ran. */
  files: { path: string; text: string }[];
  /** Each call of a function, and each file's top level. */
  calls: { file: string; function?: string | undefined; depth: number }[];
  steps: ViewStep[];
  /** The run went on after the last step. */
  cut?: true;
}

/** A line that has run. It comes after the steps of the calls that it made. */
export interface ViewStep {
  /** An index into `calls`. */
  call: number;
  line: number;
  /** A function began, returned or fell off its end; or the line threw, or was running when the run ended. */
  kind?: 'call' | 'return' | 'end' | 'throw' | 'stop';
  /** The variables that differ from the last step of this call, as text, and those that are no more. */
  set?: Record<string, string>;
  unset?: string[];
  /** What was printed and typed since the step before. */
  output?: Exchange[];
  /** What was returned or thrown. */
  value?: string;
  /** What was left out just before this step. `passes` is set where that is whole passes of one loop. */
  gap?: { steps: number; passes?: number };
}

export interface FindingResult {
  /** What was found, such as `output`, `returned` or `crash`. Results of 1.1.0 and before have no kind and no topic. */
  kind?: string;
  /** The same for findings of one result that are explained alike, however the sentence is worded. */
  topic?: string;
  aspect: 'wording' | 'logic' | 'fault';
  /** How many lines had been typed. */
  turn?: number;
  message: string;
  cause: string;
  location?: Location;
  /** For a slip: its line. `id` is the same in every case of this result that shows it, and `key` in every result. */
  slip?: { id: number; key: string; expected: string; actual: string };
}

export interface Remark {
  message: string;
  location?: Location;
}

/** What a program printed up to a read, and the line then typed. */
export interface Exchange {
  printed: string;
  typed?: string;
}

export interface Evidence {
  /** The statements called, or the command run. */
  action?: string[];
  /** The function that is called last. */
  called?: string;
  /** What the case set up, a phrase each: variables, files, draws. */
  given?: string[];
  /** The exchanges that went well, before the difference. */
  dialogue?: Exchange[];
  /** What `expected` and `actual` are: the next printed text, a value, or a file's text. */
  subject?: 'output' | 'value' | 'file';
  /** The name of the file, or "standard error", where the subject is a file. */
  file?: string;
  /** Absent when wording is free, or when nothing was compared. */
  expected?: string;
  actual?: string;
  /** Further places: the student's frames of a crash, compile errors, or breaches of a rule. */
  places?: Remark[];
  stderr?: string;
}
