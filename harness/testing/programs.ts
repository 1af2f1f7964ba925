import { join } from 'node:path';
import { stringify } from 'yaml';
import { explain } from '../core/feedback/explain.js';
import type { Assignment } from '../core/model/assignment.js';
import type { CaseResult, Result } from '../core/model/result.js';
import { prepareSubmission } from '../core/submission/prepare.js';
import { loadAssignment } from '../host/files/load-assignment.js';
import { withGrader } from '../host/grading/check.js';
import type { GradeOptions } from '../host/grading/options.js';
import { parserFor } from '../host/syntax/parser.js';
import { scratch } from './scratch.js';

type Files = Record<string, string | Buffer>;

/** `assignment` is a name, a folder, or one that is loaded already. */
export async function gradeFiles(
  assignment: string | Assignment,
  files: Files,
  options: GradeOptions = {},
): Promise<Result> {
  const upload = {
    files: Object.entries(files).map(([path, data]) => ({ path, data: Buffer.from(data) })),
    repairs: [],
  };
  return withGrader(
    typeof assignment === 'string' ? await loadAssignment(assignment) : assignment,
    options,
    async (grader) =>
      grader.grade(await prepareSubmission(upload, grader.assignment.programs, parserFor)).then(explain),
  );
}

/** A scratch assignment of one step. Cases without a name are numbered. */
export function assignmentWith(program: object, cases: object[], settings: object = {}): string {
  const named = cases.map((item, index) => ({ name: `case ${index + 1}`, ...item }));
  const folder = scratch({
    'lab/assignment.yaml': stringify({ format: 1, title: 'Lab', programs: [program], ...settings }),
    'lab/a.yaml': stringify({ format: 1, step: 'A', title: 'All', points: cases.length, cases: named }),
  });
  return join(folder, 'lab');
}

export const casesOf = (result: Result): CaseResult[] => result.steps.flatMap((step) => step.cases);

/** Grades a Python program on these cases. */
export async function tryPython(
  source: string | Buffer,
  cases: object[],
  options: GradeOptions = {},
  settings: object = {},
): Promise<CaseResult[]> {
  return casesOf(
    await gradeFiles(
      assignmentWith({ language: 'python', main: 'main.py' }, cases, settings),
      { 'main.py': source },
      options,
    ),
  );
}

/** "passed", or what went wrong: a failed comparison then explains itself. */
export const verdictOf = ({ status, message }: CaseResult): string =>
  status === 'passed' ? status : `${status}: ${message}`;
