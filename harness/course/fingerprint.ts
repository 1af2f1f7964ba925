import { join } from 'node:path';
import { defaultSeed } from '../core/generate/examples.js';
import { type Assignment, automaticSteps } from '../core/model/assignment.js';
import type { FileEntry } from '../core/model/file.js';
import { specFiles } from '../host/files/load-assignment.js';
import { lacksMemoryChecks } from '../host/grading/memory-checks.js';
import type { GradeOptions } from '../host/grading/options.js';
import { assignmentFiles } from '../host/system/assignment-files.js';
import { digest } from '../host/system/cache.js';
import { buildId } from '../host/system/package.js';

export const digestOf = (files: FileEntry[]): string =>
  digest(...files.flatMap(({ path, data, executable }) => [`${path}${executable ? '/' : ''}`, data]));

/** Names all of an assignment but its steps: the reference, how it is run, and the course's other files. */
export async function materialsDigest(assignment: Assignment): Promise<string> {
  const { folder, programs, limits, reference, starter, provided } = assignment;
  const specs = specFiles(folder);
  const files = (await assignmentFiles(assignment)).filter(({ path }) => !specs.includes(join(folder, path)));
  const roles = [...Object.values(reference ?? {}), starter, provided].map((path) => path?.replace(folder, ''));
  return digest(JSON.stringify([programs, limits, roles]), digestOf(files));
}

/**
 * Equal in two runs that give the same work the same verdicts. It is taken from the loaded assignment, which holds
 * the files that cases name, and no comments. What only `score` uses is left out.
 */
export async function fingerprintOf(assignment: Assignment, options: GradeOptions, isQueued = false): Promise<string> {
  const { seed = defaultSeed, followThrough = true, sandbox, python, fork = true } = options;
  const steps = automaticSteps(assignment).map(
    ({ file: _file, title: _title, allOrNothing: _all, points, slipCost, cases, ...step }) => ({
      ...step,
      counts: [points > 0, slipCost !== undefined],
      cases: cases.map(({ weight, ...item }) => ({ ...item, counts: weight > 0 })),
    }),
  );
  return digest(
    buildId(),
    JSON.stringify([seed, followThrough, sandbox, python, fork, assignment.followThrough, assignment.fixedSeed]),
    // No class is graded partly with memory checks. A worker that lacks them refuses the work.
    JSON.stringify([assignment.memory, !isQueued && (await lacksMemoryChecks(assignment.programs))]),
    JSON.stringify(steps, withBytesDigested),
    await materialsDigest(assignment),
  );
}

/** Each names what one case does and expects, whatever it is called. */
export const caseDigests = ({ steps }: Assignment): string[] =>
  steps.flatMap(({ cases }) =>
    cases.flatMap((item) =>
      'scripts' in item ? digest(JSON.stringify(item.scripts, withBytesDigested)).slice(0, 12) : [],
    ),
  );

/** A Buffer has been turned into a list by the time that it is the replacer's `value`. */
function withBytesDigested(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const own = this[key];
  return own instanceof Uint8Array ? digest(own) : value;
}
