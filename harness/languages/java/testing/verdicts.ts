import { expect } from 'vitest';
import type { CaseResult } from '../../../core/model/result.js';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../../../testing/programs.js';

export type Files = Record<string, string>;
/** A case, and what its verdict must match. With none, it must pass. */
export type Trial = [item: object, verdict?: RegExp];

/** Grades the files on all these cases, with one compilation. */
export async function expectVerdicts(files: Files, trials: Trial[], program: object = {}): Promise<CaseResult[]> {
  const assignment = assignmentWith(
    { language: 'java', main: 'Main.java', ...program },
    trials.map(([item]) => item),
  );
  const cases = casesOf(await gradeFiles(assignment, files));
  expect(cases.map(verdictOf)).toEqual(
    trials.map(([, verdict]) => (verdict ? expect.stringMatching(verdict) : 'passed')),
  );
  return cases;
}
