/** Asks a test file's framework for its tests, with the solution or with no program at all. No student's code is near. */
import { type Assignment, aboutProgram } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { Ending } from '../../core/model/recording.js';
import type { Listing } from '../../core/model/suite.js';
import { withProvided } from '../../core/submission/provided.js';
import { oneLine } from '../../core/support/text.js';
import { findToolchain } from '../../languages/toolchains.js';
import { providedOf } from '../files/assignment-folders.js';
import { readSubmission } from '../files/read-submission.js';
import { openProgram } from '../grading/open-program.js';
import { type GradeOptions, runOptions } from '../grading/options.js';
import { keep, kept } from '../system/cache.js';
import { buildId } from '../system/package.js';

/** Loading a framework and its packages for the first time can be slow. */
const leastCpuSeconds = 30;

/** The tests of `file`, which is among `laid`, or else why they cannot be listed. */
export async function listTests(
  assignment: Assignment,
  file: string,
  laid: FileEntry[],
  options: GradeOptions,
): Promise<Listing | string> {
  const { reference, programs, folder } = assignment;
  const path = reference && 'solution' in reference ? reference.solution : undefined;
  const solution = path ? await readSubmission(path, aboutProgram(assignment, programs[0]?.name)) : undefined;
  const { program, files } = withProvided(
    solution ?? { program: programs[0] as ProgramSpec, files: [], repairs: [] },
    providedOf(assignment),
  );
  const suite = { file, absent: solution ? undefined : [program.main, ...program.files] };
  const toolchain = await findToolchain(options, program);
  const contents = [...files, ...laid].flatMap(({ path: name, data }) => [name, data]);
  const key = [buildId(), 'tests', toolchain.version, JSON.stringify([program, suite]), ...contents];
  const known = kept<Listing>(key);
  if (known) return known;
  const limits = { ...assignment.limits, cpuSeconds: Math.max(leastCpuSeconds, assignment.limits.cpuSeconds) };
  const job = createJob({ suite, files: Object.fromEntries(laid.map((each) => [each.path, each.data])) });
  const order = { program, files, limits, jobs: [], tests: false };
  const runner = await openProgram(order, await runOptions({ ...options, sandbox: sandboxFor(options) }, [folder]));
  const { listing, ending, stderr } = await runner.run(job, () => ({ end: true })).finally(() => runner.close());
  if (!listing) return describe(ending, stderr);
  keep(key, listing);
  return listing;
}

/** Only the author's own code runs, so a machine with no sandbox will do. */
const sandboxFor = ({ sandbox }: GradeOptions): GradeOptions['sandbox'] => (sandbox === 'off' ? 'off' : 'auto');

function describe(ending: Ending, stderr: string): string {
  const at = (place?: { file: string; line: number }): string => (place ? `${place.file}:${place.line}: ` : '');
  if (ending.kind === 'crash') return `${at(ending.frames.at(-1))}${ending.error}: ${ending.message}`;
  if (ending.kind === 'syntax') return `${at(ending.at)}${ending.message}`;
  if (ending.kind === 'build') return ending.errors.map((error) => at(error.at) + error.message)[0] ?? ending.output;
  if (ending.kind === 'limit') return `it passed its limit on ${ending.limit}`;
  if (ending.kind === 'missing') return `the solution has no ${ending.name}`;
  return oneLine(stderr.trim().split('\n').at(-1) || 'it ended before its tests were listed');
}
