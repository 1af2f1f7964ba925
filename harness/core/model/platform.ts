import type { Parser } from '../rules/syntax.js';
import type { Limits } from './assignment.js';
import type { FileEntry } from './file.js';
import type { Job } from './job.js';
import type { ProgramSpec } from './language.js';
import type { Runner } from './recording.js';
import type { Result } from './result.js';
import type { Submission } from './submission.js';
import type { SuiteJob } from './suite.js';
/** All that the core needs from the machine, or the page, that it runs on. */
export interface Platform {
  sandbox: Result['sandbox'];
  open: OpenProgram;
  /** `program` is a name, where the assignment has several. */
  openReference(program?: string): Promise<OpenReference>;
  parserFor(grammar: string): Promise<Parser>;
}

/** Builds a program. If it does not build, every run ends in that fault. */
export type OpenProgram = (order: BuildOrder) => Promise<Runner>;

export interface BuildOrder {
  program: ProgramSpec;
  /** The student's, and the course's. */
  files: FileEntry[];
  limits: Limits;
  /** A job of each shape that will be run, for a language that compiles its calls. Only literals differ later. */
  jobs: Job[];
  /** The main file holds the student's tests. Running the executable runs them all, and sends `tested`. */
  tests: boolean;
  /** The build is for jobs with this `suite`. The tests and their support are among `files`, as provided ones. */
  suite?: Omit<SuiteJob, 'tests'> | undefined;
  /** The build is for jobs that are `checked`. */
  checked?: boolean;
}

export interface OpenReference {
  runner: Runner;
  /** Absent for a module. It holds the course's files too. */
  solution?: Submission;
}
