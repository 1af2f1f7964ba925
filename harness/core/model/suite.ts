/**
 * Suites: the course's own test files, run by their real framework. Each test is a case with one script.
 *
 * The tests of one file run in one process and in their order, as in a plain run. The hook sends `test` as each
 * begins and `outcome` when it is over. If the process ends between the two, that ending is the test's, and the rest
 * are run in a new one. A shown test's result never comes from a process or a build that had a hidden one.
 */
import type { Location } from './location.js';
import type { Value } from './value.js';

/** A step's `suite`, and the keys that go with it. Paths are relative to the assignment's folder. */
export interface Suite {
  files: string[];
  /** Files and folders that the tests get. Once they are listed: with their own, and those that they were seen to name. */
  support: string[];
  /** Patterns for the tests that are cases of this step, and for those that are hidden. */
  only?: string[] | undefined;
  hidden: string[];
  /** False: the step is worth the sum of its tests' weights. */
  hasPoints: boolean;
  /** The spec's file, line and key, with which a message about it begins. */
  where: string;
}

/** All that a hook needs in order to run one test. */
export interface TestOrder {
  /** It names one test in its file, and holds nothing that the student's code can change. */
  id: string;
  /** The whole of a test that needs no file, such as a doctest. A file that has only such tests is not laid. */
  text?: string | undefined;
}

export interface ListedTest extends TestOrder {
  /** What a person calls it. */
  name: string;
  weight?: number | undefined;
  hidden?: boolean | undefined;
  /** Students are told this when it fails, and nothing else. */
  onlySays?: string | undefined;
  /** Where it is written, with its decorators and comments. That is cut out of what shown tests get, if it is hidden. */
  span?: Span | undefined;
}

/** Whole lines, from 1. */
export interface Span {
  file: string;
  line: number;
  lastLine: number;
}

export interface Listing {
  /** The language's own name for it, such as `pytest`. Jobs get it back. */
  framework: string;
  tests: ListedTest[];
}

export interface ListedFile extends Listing {
  /** Its path among the program's files. */
  file: string;
}

export interface SuiteJob {
  file: string;
  /** Absent while the tests are being listed. */
  framework?: string | undefined;
  /** To run, in this order. With `trace`, only the last is traced. Absent: run none, and send `listed`. */
  tests?: TestOrder[] | undefined;
  /** For a listing with no solution: the student's files, which the hook must make up if the tests load them. */
  absent?: string[] | undefined;
}

/** What a script runs in place of a call or the whole program. Its `files` are the tests and their support. */
export interface ScriptTest {
  id: string;
  /** Its own name, which a hidden case does not bear. */
  name: string;
  onlySays?: string | undefined;
  /** It and the tests that run with it. */
  among: SuiteJob & { framework: string; tests: TestOrder[] };
}

export const relations = [
  ...['equals', 'differs', 'near', 'less', 'at-most', 'greater', 'at-least', 'is', 'is-not'],
  ...['in', 'not-in', 'contains', 'lacks', 'matches', 'instance', 'true', 'false', 'raises'],
] as const;

/** An assertion that failed: `actual` must stand in this relation to `expected`. */
export interface Comparison {
  relation: (typeof relations)[number];
  /** As the language writes them. `true` and `false` have no `expected`, and `raises` may have no `actual`. */
  expected?: string | undefined;
  actual?: string | undefined;
  /** For `equals`, where both are plain data. */
  values?: { expected: Value; actual: Value } | undefined;
  /** `actual` is what the outcome's `call` returned. */
  isReturned?: boolean | undefined;
}

export interface TestOutcome {
  status: 'passed' | 'failed' | 'skipped';
  /** The share of its weight that the test gave, from 0 to 1. It counts in place of the status. */
  credit?: number | undefined;
  /** The author's own words. */
  message?: string | undefined;
  /** The test's statement that failed. */
  statement?: string | undefined;
  /** Its line, from a hook that leaves `statement` and `call` to core/suite/test-source.ts. */
  at?: Location | undefined;
  /** The call of the student's code that it is about: the function, the call with its values, and the definition. */
  call?: { name: string; text: string; at?: Location | undefined } | undefined;
  comparison?: Comparison | undefined;
}

/** `missing`: it gave no result. `withheld`: it has `onlySays`. `partial`: it only gave less than its weight. */
export interface TestFailure extends Pick<Comparison, 'expected' | 'actual'> {
  kind: 'test';
  problem: 'failed' | 'skipped' | 'missing' | 'exited' | 'partial' | 'withheld';
  relation?: Comparison['relation'] | undefined;
}

/** What a language that has suites must say of them without its tools. */
export interface SuiteFacts {
  /** Whether a framework reads this file unasked. The course's come with the tests, and a student's are left out. */
  isSetting(path: string): boolean;
  /** The name of the file that is run when its folder is imported. In a folder of tests, it is like a setting. */
  packageFile?: string;
  /** Whether a framework runs a definition that no test names, by its name and its decorators or annotations. */
  runsUnasked?(name: string, marks: string[]): boolean;
  /** The frameworks that run in the students' page. */
  inPage: string[];
}
