/** An assignment once it is loaded: validated, with defaults applied and notations parsed. */

import type { Rule } from '../rules/schema.js';
import { type FileEntry, textOf } from './file.js';
import type { Statement } from './job.js';
import type { ProgramSpec } from './language.js';
import type { MemoryPolicy } from './memory.js';
import type { Key } from './recording.js';
import type { ScriptTest, Suite } from './suite.js';
import type { Expected, Value } from './value.js';

export interface Assignment {
  /** The folder's name. */
  name: string;
  title: string;
  folder: string;
  /** The forms in which it can be handed in. Never empty. */
  programs: ProgramSpec[];
  /** Absolute paths. */
  reference?: { module: string } | { solution: string };
  /** It was exported from an assignment that has one. */
  hadReference?: boolean | undefined;
  starter?: string;
  /** The folder of the course's files, which are laid beside each submission. */
  provided?: string;
  /** For `play`: a folder of files to fall back on, and the default arguments. */
  play: { files?: string; args: string[] };
  followThrough: boolean;
  /** The handout asks for a fixed seed, so a game that is the same every time is no fault. */
  fixedSeed?: boolean | undefined;
  /** Absent: `errors`. */
  memory?: MemoryPolicy | undefined;
  limits: Limits;
  steps: Step[];
}

export interface Limits {
  cpuSeconds: number;
  memoryMiB: number;
  outputKiB: number;
}

export interface Step {
  id: string;
  title: string;
  points: number;
  /** The points that each distinct slip of wording costs: its own, or the assignment's. Absent: a slip fails its cases. */
  slipCost?: number | undefined;
  /** One case that earns nothing costs all the points. */
  allOrNothing?: boolean | undefined;
  /** The name of the program that it grades, where there are several. */
  program?: string | undefined;
  /** The absolute path of its YAML file. */
  file: string;
  /** The test files that its cases come from. Until their tests are listed, it has no cases. */
  suite?: Suite | undefined;
  /** A person marks it, with these items. It has no cases. */
  rubric?: RubricItem[] | undefined;
  cases: Case[];
}

export interface RubricItem {
  id: string;
  text: string;
  /** What it adds to the step's points, so most are below 0. */
  points: number;
  /** Work that breaks this rule has the item suggested. */
  rule?: Rule | undefined;
}

export type Case = RunCase | RuleCase | TestsCase;

interface CaseBase {
  name: string;
  hint?: string;
  hidden: boolean;
  /** Its share of the step's points, against the other cases'. */
  weight: number;
}

/** Runs the student's own tests, which are the program's main file, with the course's code laid over their files. */
export interface TestsCase extends CaseBase {
  /** The tests must pass with `correct`, which has no files where they test the student's own code, and fail with each of `faulty`. */
  tests: { correct: FileEntry[]; faulty: FileEntry[][] };
}

export interface RuleCase extends CaseBase {
  rule: Rule;
}

export interface RunCase extends CaseBase {
  /** Never empty. Each begins with the files that the one before left. */
  scripts: Script[];
  /** When present there is one run, which the generated cases complete. */
  generate?: Generate;
  /** `suggest` wrote it. */
  suggested?: true;
}

/** What one run is given, and what it must show. */
export interface Script {
  /** A test of a suite, whose framework decides the verdict. Of the other keys, only `files` then counts. */
  test?: ScriptTest | undefined;
  /** With stages, all their statements in order. The last of each stage has `check`. */
  call?: Statement[];
  /** What each statement with `check` must give, in order. `raises` at the top of a case is a last stage. */
  stages: Stage[];
  args: string[];
  variables: Record<string, Value>;
  /** Text, the bytes of a file that the spec names by path, or null to remove it. */
  files: Record<string, string | Uint8Array | null>;
  /** Milliseconds from 1970. */
  now?: number | undefined;
  /**
   * Lines typed one for each read, or bytes piped in all at once, and then the end of input.
   * The one turn is then all that is printed, whenever that is.
   */
  stdin?: string[] | Uint8Array | undefined;
  /** The files of the assignment that these keys were read from. */
  paths?: { stdin?: string | undefined; transcript?: string | undefined };
  draws: Pool[];
  ignore: Ignore[];
  /** Exact text is compared token by token. */
  tokens?: TokenRules | undefined;
  /** Never empty. Every turn but the last has `type`. */
  turns: Turn[];
  /** `ends`: by returning or exiting. `waits`: at a read. `any`: nothing after the last turn's text is judged. */
  ending: 'ends' | 'returns' | 'waits' | 'any';
  exit?: number | 'nonzero';
  stderr?: Template | undefined;
  returns?: Expected;
  /** The values that the call must be able to return, and the only ones. */
  outcomes?: Value[];
  holds?: Property[] | undefined;
  after: Record<string, Expected>;
  calls: Record<string, number>;
  closesFiles: boolean;
  filesAfter: Record<string, ExpectedFile>;
  /** For a run that has only `inputs` so far: the message that says so, with its file and line. */
  unrecorded?: string;
}

/** `test` is a JavaScript expression over `value` and `output`. `means` is what students read. */
export interface Property {
  test: string;
  means: string;
}

export interface Stage {
  returns?: Expected | undefined;
  raises?: Raises | undefined;
  after: Record<string, Expected>;
}

/** The class of an exception, or one that it extends. */
export interface Raises {
  error: string;
  message?: Template | undefined;
}

/** Text with marks, exact bytes, or only whether it is there. */
export type ExpectedFile = { text: Template } | { bytes: Uint8Array } | { exists: boolean };

/** Chance gives the items at `picks`, in order. */
export interface Pool {
  items: string[];
  picks: number[];
}

export const ignorable = [
  'trailing-space',
  'surrounding-space',
  'case',
  'blank-lines',
  'colour',
  'clear-screen',
] as const;
export type Ignore = (typeof ignorable)[number];

/** With either tolerance, a token that is a number may be written in any way, and must lie within one of them. */
export interface TokenRules {
  within?: number | undefined;
  /** A share of the expected number. */
  relative?: number | undefined;
  /** The space between the tokens must be exact too. */
  spacing?: boolean | undefined;
}

/** What is printed up to a read, and what is then typed. */
export interface Turn {
  /** The whole text, when it is exact. */
  prints?: Template;
  shows: Matcher[];
  never: Matcher[];
  /** The text must be more than a repeat of how the latest turn without a message ended. */
  message?: boolean;
  type?: string | Key | ComputedLine;
  /** The program need not make this read. If it does, the text so far also counts for the next turn. */
  optional?: boolean;
}

/** `means` says in words what the pattern looks for. */
export type Matcher = string | { pattern: string; means?: string } | NearNumber;

/** A printed number that lies within a tolerance. */
export interface NearNumber {
  near: number;
  within: number;
}

/** A line worked out from the turn's text: `answer` is a JavaScript expression over `match`. */
export interface ComputedLine {
  from: string;
  answer?: string;
  means?: string;
}

export type Template = TemplatePart[];
export type TemplatePart = string | { optional: string } | { pattern: string } | NearNumber;

/** The pattern of the mark `{any}`. */
export const anyText = '[\\s\\S]*?';

export interface Generate {
  count: number;
  /** Variables for `call`. */
  values: Record<string, Source>;
  /** A JavaScript expression over those variables, which every example makes true. */
  where?: string | undefined;
  /** Variables that are not compared afterwards if the reference returns a value. */
  mayChange?: string[] | undefined;
  /** The first rule whose `when` matches the reference's last text gives the next line. */
  inputs: { when?: string; from: Source; once: boolean }[];
  maxInputs: number;
  /** Patterns whose matches must agree with the reference's. Empty: the whole text must. */
  facts: string[];
  /** Templates that replace the text they match in the reference's output. */
  accept: Template[];
}

/** Where generated values come from. `where` is a JavaScript expression over `value`, which each makes true. */
export type Source = { where?: string | undefined } & (
  | { oneOf: Value[] }
  | NumberRange
  | { letters: string; min: number; max: number }
  | Collection
  /** A tuple, or with `names` a map, that has one part from each source. */
  | { parts: Source[]; names?: string[] | undefined }
);

/** The bounds count in steps of the last decimal: 0.5..2.0 is from 5 to 20, with one decimal. */
export interface NumberRange {
  least: number;
  greatest: number;
  decimals: number;
}

export interface Collection {
  kind: 'list' | 'tuple' | 'set' | 'map' | 'words';
  /** Those of a map are tuples of a key and its value. */
  items: Source;
  min: number;
  max: number;
  sorted?: 'ascending' | 'descending' | undefined;
  /** No item, or no key of a map, comes twice. */
  unique: boolean;
  /** What stands between words. */
  separator: string;
}

/** The part of an assignment that is about one of its programs. */
export function aboutProgram(assignment: Assignment, name: string | undefined): Assignment {
  const { programs, steps } = assignment;
  return {
    ...assignment,
    programs: programs.filter((program) => program.name === name),
    steps: steps.filter(({ program }) => program === name),
  };
}

export const programNames = (programs: ProgramSpec[]): (string | undefined)[] => [
  ...new Set(programs.map(({ name }) => name)),
];

export const calleesOf = ({ scripts }: RunCase): string[] =>
  scripts
    .flatMap(({ call = [] }) => call)
    .flatMap((statement) => ('callee' in statement && !statement.code ? [statement.callee] : []));

export const handSteps = ({ steps }: Pick<Assignment, 'steps'>): Step[] => steps.filter(({ rubric }) => rubric);
export const automaticSteps = ({ steps }: Pick<Assignment, 'steps'>): Step[] => steps.filter(({ rubric }) => !rubric);

export const runCases = (step: Step): RunCase[] => step.cases.filter((item) => 'scripts' in item);

export const stdinText = ({ stdin = [] }: Script): string =>
  Array.isArray(stdin) ? stdin.map((line) => `${line}\n`).join('') : textOf(stdin);

/** The lines that were piped in, which no recording holds. */
export const pipedLines = (script: Script): string[] =>
  script.stdin instanceof Uint8Array
    ? textOf(script.stdin.subarray(0, 2 ** 16))
        .replace(/\r?\n$/, '')
        .split(/\r?\n/)
    : [];

/** The script with its piped lines typed one for each read, so that its reads are seen. */
export const withTypedInput = (script: Script): Script =>
  script.stdin instanceof Uint8Array ? { ...script, stdin: script.stdin.length > 0 ? pipedLines(script) : [] } : script;

/** What `record` writes for a draw whose range is not known. Its items mean nothing to a student. */
export const unknownRange = 10_000;
export const isVague = ({ items }: Pool): boolean => items.length === unknownRange && items[0] === '1';

/** The least item of a pool that is a range of whole numbers. */
export function leastOf({ items }: Pool): number | undefined {
  const least = Number(items[0]);
  return Number.isInteger(least) &&
    items.length > 1 &&
    items[1] === String(least + 1) &&
    items.at(-1) === String(least + items.length - 1)
    ? least
    : undefined;
}

/** A script that runs the whole program, which must print and read nothing. */
export function createScript(fields: Partial<Script> = {}): Script {
  const given = { args: [], variables: {}, files: {}, draws: [], ignore: [] };
  const expected = {
    turns: [{ prints: [], shows: [], never: [] }],
    stages: [],
    after: {},
    calls: {},
    closesFiles: false,
    filesAfter: {},
  };
  return { ...given, ...expected, ending: 'ends', ...fields };
}
