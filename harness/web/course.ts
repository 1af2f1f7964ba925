/** What a page knows of its assignment. Students can read all of it. */
import type { CourseFiles } from '../core/grade/grader.js';
import { type Assignment, type RunCase, runCases, type Script } from '../core/model/assignment.js';
import type { FileEntry } from '../core/model/file.js';
import type { Submission } from '../core/model/submission.js';

export interface Course {
  assignment: Assignment;
  files: CourseFiles;
  /** What a student can begin from, in each language of the page. The editor opens on the first. */
  starters: [Starter, ...Starter[]];
  /** The files that a program has when it is played by hand. */
  playFiles: FileEntry[];
  /** The text of a module, or a solution for each program. */
  reference?: { module: string } | { solutions: Submission[] } | undefined;
  /** The points of the cases that the page does not hold. */
  pointsLeftOut: number;
  /** A sentence for each group of shown tests that a page cannot run. */
  testsLeftOut?: string[];
}

export interface Starter {
  /** The language's title. */
  language: string;
  files: FileEntry[];
}

export interface CaseName {
  step: string;
  name: string;
}

export const runCaseOf = ({ steps }: Assignment, { step, name }: CaseName): RunCase | undefined =>
  steps
    .filter(({ id }) => id === step)
    .flatMap(runCases)
    .find((item) => item.name === name);

/** The script of a case, if it is a single run of the program or of its functions. */
export function playableScript(assignment: Assignment, named: CaseName): Script | undefined {
  const item = runCaseOf(assignment, named);
  const script = item?.scripts.length === 1 && !item.generate ? item.scripts[0] : undefined;
  return script && !script.test && (!script.call || script.turns.length > 1) ? script : undefined;
}
