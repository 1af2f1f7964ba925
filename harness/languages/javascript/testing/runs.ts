import { bytesOf } from '../../../core/model/file.js';
import { createJob, type Job } from '../../../core/model/job.js';
import type { Input, Recording, Runner } from '../../../core/model/recording.js';
import { openProgram } from '../../../host/grading/open-program.js';
import { runOptions } from '../../../host/grading/options.js';

export type Files = Record<string, string>;
export type Run = (job?: Partial<Job>, typed?: (string | Input)[], reference?: Runner) => Promise<Recording>;

export const entriesOf = (files: Files) => Object.entries(files).map(([path, text]) => ({ path, data: bytesOf(text) }));

/** Opens a program whose main file is the first of `files`, and closes it afterwards. */
export async function withProgram<T>(
  files: Files,
  use: (run: Run, runner: Runner) => Promise<T>,
  { tests = false, cpuSeconds = 5, jobs = [] as Job[] } = {},
): Promise<T> {
  const [main = ''] = Object.keys(files);
  const program = { language: main.endsWith('ts') ? 'typescript' : 'javascript', main, files: [] };
  const limits = { cpuSeconds, memoryMiB: 512, outputKiB: 64 };
  const runner = await openProgram({ program, files: entriesOf(files), limits, jobs, tests }, await runOptions({}, []));
  const run: Run = (job, typed = [], reference = undefined) => {
    const inputs = typed.map((input) => (typeof input === 'string' ? { line: input } : input));
    return runner.run(createJob(job), () => inputs.shift(), reference);
  };
  try {
    return await use(run, runner);
  } finally {
    await runner.close();
  }
}

export const runOnce = (files: Files, ...args: Parameters<Run>): Promise<Recording> =>
  withProgram(files, (run) => run(...args));

/** What was printed, with a bar at each read. */
export const dialogueOf = ({ turns }: Recording): string => turns.map(({ printed }) => printed).join('|');
