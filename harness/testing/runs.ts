import { bytesOf } from '../core/model/file.js';
import { createJob, type Job } from '../core/model/job.js';
import type { Input, Recording, Runner } from '../core/model/recording.js';
import { traceOf } from '../core/trace/steps.js';
import { openProgram } from '../host/grading/open-program.js';
import { runOptions } from '../host/grading/options.js';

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
  const program = {
    language: main.endsWith('.java') ? 'java' : main.endsWith('ts') ? 'typescript' : 'javascript',
    main,
    files: [],
  };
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

/** Each step of a trace in one line, set in by its depth. A variable that is not the function's own has a `^`. */
export function stepsOf(recording: Recording): string[] {
  return (traceOf(recording)?.steps ?? []).map(({ kind, line, depth, variables, value, thrown }) => {
    const shown = Object.entries(variables).map(([name, { text, outer }]) => `${outer ? '^' : ''}${name}=${text}`);
    return [' '.repeat(depth) + line, kind !== 'line' && kind, value?.text, thrown?.error, ...shown]
      .filter(Boolean)
      .join(' ');
  });
}

/** Of a loop that was stopped as stuck: its line, the limit that it would have come to, and what never changes. */
export function stuckOf({ ending }: Recording): string {
  if (ending.kind !== 'limit' || !ending.stuck) return JSON.stringify(ending);
  return [ending.at?.line, ending.limit, ...ending.stuck.unchanged.map(({ name, text }) => `${name}=${text}`)].join(
    ' ',
  );
}
