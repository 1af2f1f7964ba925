import { bytesOf } from '../../../core/model/file.js';
import { createJob, type Job } from '../../../core/model/job.js';
import type { Input, Recording, Runner } from '../../../core/model/recording.js';
import { openProgram } from '../../../host/grading/open-program.js';
import { runOptions } from '../../../host/grading/options.js';

export interface Python {
  python: string;
  fork?: boolean;
}

export const condaPython = (prefix: string): string =>
  `${process.env.STEPGRADE_CI_TOOLS ?? '/opt/stepgrade-ci'}/${prefix}/bin/python3`;

export type Run = Partial<Job> & { inputs?: Input[]; reference?: Runner };

/** Runs jobs on a program whose main file is main.py. A path that begins with "+" is the course's. */
export async function record(
  options: Python,
  sources: Record<string, string | Uint8Array>,
  runs: Run[],
  tests = false,
): Promise<Recording[]> {
  const files = Object.entries(sources).map(([path, data]) => ({
    path: path.replace(/^\+/, ''),
    data: typeof data === 'string' ? bytesOf(data) : data,
    provided: path.startsWith('+'),
  }));
  const program = { language: 'python', main: 'main.py', files: [] };
  const limits = { cpuSeconds: 5, memoryMiB: 512, outputKiB: 64 };
  const runner = await openProgram({ program, files, limits, jobs: [], tests }, await runOptions(options, []));
  try {
    const recordings: Recording[] = [];
    for (const { inputs = [], reference, ...job } of runs) {
      const left = [...inputs];
      recordings.push(await runner.run(createJob(job), () => left.shift(), reference));
    }
    return recordings;
  } finally {
    await runner.close();
  }
}

export const calling = (callee: string): Run => ({ call: [{ callee, args: [] }] });
export const printedBy = ({ turns }: Recording): string => turns.map(({ printed }) => printed).join('');
export const drawing = (count: number, ...indexes: number[]): Run => ({
  draws: indexes.map((index) => ({ index, count })),
});
