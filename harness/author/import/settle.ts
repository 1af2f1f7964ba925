/** Settles what only running the tests can tell. Each try is an assignment in a scratch folder. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Assignment } from '../../core/model/assignment.js';
import { sameBytes } from '../../core/model/file.js';
import type { GradedCase } from '../../core/model/graded.js';
import { UsageError } from '../../core/support/errors.js';
import { plural } from '../../core/support/text.js';
import { writeFolder } from '../../host/files/disk.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { withGrader } from '../../host/grading/check.js';
import type { GradeOptions } from '../../host/grading/options.js';
import type { Draft, Remark } from './draft.js';
import { languageOfPath } from './reading/programs.js';
import { filesOf } from './write.js';

/** Undefined where the draft does not load. The written assignment will say why. */
async function tried<T>(
  draft: Draft,
  options: GradeOptions,
  use: (assignment: Assignment) => T | Promise<T>,
): Promise<T | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'stepgrade-import-'));
  try {
    writeFolder(folder, filesOf(draft, 'Trial'));
    return await use(await loadAssignment(folder, options));
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const verified = (draft: Draft, options: GradeOptions): Promise<GradedCase[] | undefined> =>
  tried(draft, options, (assignment) =>
    withGrader(assignment, options, async (grader) => (await grader.verify()).steps.flatMap(({ cases }) => cases)),
  );

/** Twice the least of 1, 2, 4, 8 and 16 seconds that is enough for the solution. */
export async function withTimeLimit(draft: Draft, options: GradeOptions, remarks: Remark[]): Promise<Draft> {
  if (!draft.timedAt) return draft;
  const limited = (cpuSeconds: number): Draft => ({ ...draft, limits: { ...draft.limits, cpuSeconds } });
  const isLate = ({ findings = [] }: GradedCase): boolean =>
    findings.some((finding) => finding.kind === 'limit' && finding.limit === 'cpu');
  let enough = 1;
  while (draft.solution && enough < 16 && (await verified(limited(enough), options))?.some(isLate)) enough *= 2;
  remarks.push({ ...draft.timedAt, text: `No time limit is given, so it is set to ${2 * enough} seconds.` });
  return limited(2 * enough);
}

/** A right program must never become the starter: students would get it, and it would earn nothing. */
export async function withRoles({ beside, ...draft }: Draft, options: GradeOptions, remarks: Remark[]): Promise<Draft> {
  const [first] = beside?.files ?? [];
  if (!beside || !first || (draft.solution && !beside.isHandedOut)) return draft;
  const solved = { ...draft, solution: beside.files };
  const cases = await verified(solved, options);
  const passed = cases?.filter(({ status }) => status === 'passed').length ?? 0;
  const isSolution = beside.files.every(({ data }) => draft.solution?.some((file) => sameBytes(file.data, data)));
  if (isSolution || passed === cases?.length) return draft.solution ? draft : solved;
  const outcome = cases ? `It passes ${passed} of ${plural(cases.length, 'test')}` : 'The tests do not load with it';
  const holdsTests = draft.steps.some(({ suite }) => suite?.includes(first.path));
  // Where the tests did not run, it may be right for all that we know.
  const isStarter = beside.isHandedOut && Boolean(cases ?? draft.solution ?? holdsTests);
  const role = isStarter ? 'is taken for the starter, which students get' : 'is left out';
  if (!isStarter || !draft.solution)
    remarks.push({
      file: first.path,
      text: `${outcome}, so it ${role}. If it is right, give it with --solution to see why.`,
    });
  if (isStarter) return { ...draft, starter: beside.files };
  return draft;
}

/** Counts the tests of each suite, and gives them the data that they do not name outright. */
export async function withSuitesListed(draft: Draft, options: GradeOptions, remarks: Remark[]): Promise<Draft> {
  const listed = draft.steps.some(({ suite }) => suite) ? await tried(draft, options, ({ steps }) => steps) : undefined;
  if (!listed) return draft;
  const used = new Set(listed.flatMap(({ suite }) => suite?.support ?? []));
  const isPiped = (path: string): boolean =>
    listed.some(({ cases }) => cases.some((item) => 'scripts' in item && item.scripts[0]?.paths?.stdin === path));
  const unnamed = (draft.files ?? []).map(({ path }) => path).filter((path) => !used.has(path) && !isPiped(path));
  const data = unnamed.filter((path) => !languageOfPath(path));
  // Whatever a shown test gets, a student's code can print.
  const support = listed.some(({ cases }) => cases.some(({ hidden }) => hidden)) ? [] : data;
  for (const file of unnamed.filter((path) => !support.includes(path)))
    remarks.push({ file, text: 'No test names it, so none gets it. If one needs it, list it under "support".' });
  const steps = draft.steps.map((step, index) => ({
    ...step,
    ...(step.points === 'one for each test' && { points: listed[index]?.cases.length }),
    ...(step.suite && support.length > 0 && { support }),
  }));
  return { ...draft, steps };
}
