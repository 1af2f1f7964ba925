import type { Result } from '../result/result.js';

import type { Assignment } from '../spec/assignment.js';
import { readSubmission } from '../submission/read.js';
import { Grader } from './grader.js';
import type { GradeOptions } from './options.js';

export async function withGrader<T>(
  assignment: Assignment,
  options: GradeOptions,
  use: (grader: Grader) => Promise<T>,
): Promise<T> {
  const grader = await Grader.open(assignment, options);
  try {
    return await use(grader);
  } finally {
    await grader.close();
  }
}

/** Grades the file, folder or zip at `path`. */
export async function check(assignment: Assignment, path: string, options: GradeOptions = {}): Promise<Result> {
  const submission = await readSubmission(path, assignment);
  return withGrader(assignment, options, (grader) => grader.grade(submission));
}
