import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import pLimit from 'p-limit';
import { buildOrder } from '../../core/grade/abilities.js';
import { type Assignment, aboutProgram } from '../../core/model/assignment.js';
import type { Job } from '../../core/model/job.js';
import type { OpenProgram, OpenReference } from '../../core/model/platform.js';
import type { Runner } from '../../core/model/recording.js';
import { lazily } from '../../core/play/lazy-runner.js';
import { moduleRunner } from '../../core/play/module-runner.js';
import { withProvided } from '../../core/submission/provided.js';
import { messageOf, UsageError } from '../../core/support/errors.js';
import { providedOf } from '../files/assignment-folders.js';
import { readSubmission } from '../files/read-submission.js';
import { importModule } from '../system/import-module.js';
import { openProgram, type RunOptions } from './open-program.js';

/** The assignment's reference, ready to be asked what must happen. `jobs` are calls that no case has yet. */
export async function openReference(
  assignment: Assignment,
  how: RunOptions | OpenProgram,
  program = assignment.programs[0]?.name,
  jobs: Job[] = [],
): Promise<OpenReference> {
  const { reference } = assignment;
  if (!reference)
    throw new UsageError(
      `${assignment.name} has no reference. Add "reference: {solution: PATH}" to its assignment.yaml.`,
    );
  const path = 'module' in reference ? reference.module : reference.solution;
  if (!existsSync(path))
    throw new UsageError(`The reference ${path} does not exist. Correct "reference" in assignment.yaml.`);
  if ('module' in reference) return { runner: await openModule(path) };
  const solution = withProvided(await readSubmission(path, aboutProgram(assignment, program)), providedOf(assignment));
  // A program keeps its turn while the reference answers for it, so the reference has turns of its own.
  const open: OpenProgram =
    typeof how === 'function' ? how : (order) => openProgram(order, { ...how, inTurn: pLimit(how.inTurn.concurrency) });
  return { runner: lazily(() => open(buildOrder(assignment, solution, jobs))), solution };
}

async function openModule(path: string): Promise<Runner> {
  const loaded = await importModule(pathToFileURL(path).href).catch((error: unknown) => {
    throw new UsageError(`The reference ${path} does not load: ${messageOf(error)}`);
  });
  if (typeof loaded.default !== 'function')
    throw new UsageError(`${path} must export a function as its default. See docs/library.md.`);
  return moduleRunner(loaded.default as Parameters<typeof moduleRunner>[0]);
}
