/** An assignment once it is loaded: validated, with defaults applied and notations parsed. */
import type { ProgramSpec } from '../languages/language.js';
import type { Rule } from '../rules/schema.js';
import type { Statement } from '../run/job.js';
import type { Limits } from '../run/limits.js';
import type { Value } from '../run/value.js';

export interface Assignment {
  /** The folder's name. */
  name: string;
  title: string;
  folder: string;
  /** The forms in which it can be handed in. Never empty. */
  programs: ProgramSpec[];
  /** Absolute paths. */
  reference?: { module: string } | { solution: string };
  starter?: string;
  /** For `play`: a folder of files to fall back on, and the default arguments. */
  play: { files?: string; args: string[] };
  followThrough: boolean;
  limits: Limits;
  steps: Step[];
}

export interface Step {
  id: string;
  title: string;
  points: number;
  /** The absolute path of its YAML file. */
  file: string;
  cases: Case[];
}

export type Case = RunCase | RuleCase;

interface CaseBase {
  name: string;
  hint?: string;
  hidden: boolean;
}

export interface RuleCase extends CaseBase {
  rule: Rule;
}

export interface RunCase extends CaseBase {
  /** Never empty. Each begins with the files that the one before left. */
  runs: Run[];
  /** When present there is one run, which the generated cases complete. */
  generate?: Generate;
}

export interface Run {
  call?: Call;
  args: string[];
  variables: Record<string, Value>;
  files: Record<string, string | null>;
  draws: Pool[];
  ignore: Ignore[];
  /** Never empty. Every turn but the last has `type`. */
  turns: Turn[];
  /** `ends`: by returning or exiting. `waits`: at a read. `any`: nothing after the last turn's text is judged. */
  ending: 'ends' | 'returns' | 'waits' | 'any';
  exit?: number;
  returns?: Expected;
  /** The values that the call must be able to return, and the only ones. */
  outcomes?: Value[];
  after: Record<string, Expected>;
  calls: Record<string, number>;
  closesFiles: boolean;
  filesAfter: Record<string, Template>;
  /** For a run that has only `inputs` so far: the message that says so, with its file and line. */
  unrecorded?: string;
}

export type Call = Statement[];

/** Chance gives the items at `picks`, in order. */
export interface Pool {
  items: string[];
  picks: number[];
}

export const ignorable = ['trailing-space', 'case', 'blank-lines', 'colour', 'clear-screen'] as const;
export type Ignore = (typeof ignorable)[number];

/** What is printed up to a read, and what is then typed. */
export interface Turn {
  /** The whole text, when it is exact. */
  prints?: Template;
  shows: Matcher[];
  never: Matcher[];
  /** The text must be more than a repeat of how the latest turn without a message ended. */
  message?: boolean;
  type?: string | Answer;
  /** The program need not make this read. If it does, the text so far also counts for the next turn. */
  optional?: boolean;
}

/** `means` says in words what the pattern looks for. */
export type Matcher = string | { pattern: string; means?: string };

/** A line worked out from the turn's text: `answer` is a JavaScript expression over `match`. */
export interface Answer {
  from: string;
  answer?: string;
  means?: string;
}

export type Template = TemplatePart[];
export type TemplatePart = string | { optional: string } | { pattern: string };

export type Expected = Value | { $oneOf: Value[] };

export interface Generate {
  count: number;
  /** Variables for `call`. */
  values: Record<string, Source>;
  /** The first rule whose `when` matches the reference's last text gives the next line. */
  inputs: { when?: string; from: Source; once: boolean }[];
  maxInputs: number;
  /** Patterns whose matches must agree with the reference's. Empty: the whole text must. */
  facts: string[];
  /** Templates that replace the text they match in the reference's output. */
  accept: Template[];
}

export type Source = { oneOf: Value[] } | { letters: string; min: number; max: number };

export const runCases = (step: Step): RunCase[] => step.cases.filter((item) => 'runs' in item);
