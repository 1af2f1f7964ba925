import type { Grader } from '../../core/grade/grader.js';
import type { Assignment } from '../../core/model/assignment.js';
import type { Result } from '../../core/model/result.js';
import { readSubmission } from '../files/read-submission.js';
import { openGrader } from './open-grader.js';
import type { GradeOptions } from './options.js';

export async function withGrader<T>(
  assignment: Assignment,
  options: GradeOptions,
  use: (grader: Grader) => Promise<T>,
): Promise<T> {
  const grader = await openGrader(assignment, options);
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
