import { existsSync } from 'node:fs';
import { openProgram, type RunOptions } from '../languages/open.js';
import type { Runner } from '../run/recording.js';
import type { Assignment } from '../spec/assignment.js';
import { readSubmission } from '../submission/read.js';
import type { Submission } from '../submission/submission.js';
import { UsageError } from '../support/errors.js';
import { openModule } from './module.js';

export interface Oracle {
  runner: Runner;
  /** Absent for a module. */
  solution?: Submission;
}

/** The assignment's reference, ready to be asked what must happen. */
export async function openReference(assignment: Assignment, options: RunOptions): Promise<Oracle> {
  const { reference } = assignment;
  if (!reference)
    throw new UsageError(
      `${assignment.name} has no reference. Add "reference: {solution: PATH}" to its assignment.yaml.`,
    );
  const path = 'module' in reference ? reference.module : reference.solution;
  if (!existsSync(path))
    throw new UsageError(`The reference ${path} does not exist. Correct "reference" in assignment.yaml.`);
  if ('module' in reference) return { runner: await openModule(path) };
  const solution = await readSubmission(path, assignment);
  return { runner: await openProgram(solution, assignment.limits, options), solution };
}
