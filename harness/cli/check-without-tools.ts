import { existsSync } from 'node:fs';
import { explain } from '../core/feedback/explain.js';
import type { Assignment } from '../core/model/assignment.js';
import type { Result } from '../core/model/result.js';
import { readSubmission } from '../host/files/read-submission.js';
import type { GradeOptions } from '../host/grading/options.js';
import { packageFile } from '../host/system/package.js';
import { findToolchain } from '../languages/toolchains.js';
import { withWorkerGrader } from '../web/in-node.js';
import { browserLanguageOf, runsInWorker } from '../web/runner/workers.js';
import { say } from './progress.js';

/**
 * Checks a program as the students' page does, if its language's own tools are missing and it can run without them.
 * That is no sandbox, so it is only for one's own work.
 */
export async function checkWithoutTools(
  assignment: Assignment,
  path: string,
  options: GradeOptions,
): Promise<Result | undefined> {
  const needsTools = assignment.steps.some(({ cases }) => cases.some((item) => 'tests' in item));
  if (needsTools || options.python || options.sandbox === 'unprivileged') return undefined;
  const submission = await readSubmission(path, assignment);
  const { program, others = [] } = submission;
  if (![submission, ...others].every((part) => runsInWorker(part.program))) return undefined;
  const { guest, inPlaceOfTools } = await browserLanguageOf(program);
  // A students' bundle leaves the runtime out, for its size.
  if (!inPlaceOfTools || !existsSync(packageFile('dist', 'web', guest))) return undefined;
  if (await findToolchain(options, program).catch(() => undefined)) return undefined;
  say(inPlaceOfTools);
  return withWorkerGrader(assignment, options, (grader) => grader.grade(submission).then(explain));
}
