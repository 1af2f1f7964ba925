import { execa } from 'execa';
import { traitsOf } from '../core/model/finding.js';
import { createJob } from '../core/model/job.js';
import { type Input, isFault } from '../core/model/recording.js';
import { prepareSubmission } from '../core/submission/prepare.js';
import { openProgram } from '../host/grading/open-program.js';
import { type GradeOptions, runOptions } from '../host/grading/options.js';
import { scratch } from './scratch.js';

/** A program, with the shell commands that build and run it without stepgrade. */
export interface PlainProgram {
  language: string;
  main: string;
  files: Record<string, string | Buffer>;
  build?: string;
  run: string;
  lines?: string[];
  args?: string[];
}

export interface Behaviour {
  printed: string;
  /** The exit status. A crash counts as `failed`, like any status but 0, since a plain run does not tell them apart. */
  ending: number | 'failed';
}

/** How a program behaves on the same lines and then the end of input, when run plainly and under stepgrade. */
export async function runBothWays(
  program: PlainProgram,
  options: GradeOptions = {},
): Promise<{ plain: Behaviour; graded: Behaviour }> {
  const { language, main, files, build, run, lines = [], args = [] } = program;
  const cwd = scratch(files);
  const shell = {
    cwd,
    extendEnv: false,
    env: { PATH: process.env.PATH, LANG: 'C.UTF-8', TZ: 'UTC', TERM: 'dumb', PYTHONHASHSEED: '0' },
  };
  if (build) await execa('sh', ['-c', build], shell);
  // Through `cat`, the input is a pipe, as it is in a shell, and not a socket.
  const input = lines.map((line) => `${line}\n`).join('');
  const plain = await execa('sh', ['-c', `cat | ${run} "$@"`, 'sh', ...args], {
    ...shell,
    input,
    reject: false,
    stripFinalNewline: false,
    timeout: 120_000,
  });

  const upload = {
    files: Object.entries(files).map(([path, data]) => ({ path, data: Buffer.from(data) })),
    repairs: [],
  };
  const submission = prepareSubmission(upload, [{ language, main, files: [] }]);
  const limits = { cpuSeconds: 5, memoryMiB: 512, outputKiB: 1024 };
  const runner = await openProgram({ ...submission, limits, jobs: [], tests: false }, await runOptions(options, []));
  const inputs: Input[] = [...lines.map((line) => ({ line })), { end: true }];
  const { turns, ending } = await runner.run(createJob({ args }), () => inputs.shift()).finally(() => runner.close());
  const crashed = ending.kind === 'crash' || (isFault(ending) && traitsOf(ending).invalid);
  if (!crashed && ending.kind !== 'exited') throw new Error(`Under stepgrade it ended in ${JSON.stringify(ending)}.`);
  return {
    plain: {
      printed: plain.stdout.replaceAll('\r\n', '\n'),
      ending: crashed && plain.exitCode !== 0 ? 'failed' : (plain.exitCode ?? 'failed'),
    },
    graded: {
      printed: turns.map(({ printed }) => printed).join(''),
      ending: ending.kind === 'exited' ? ending.status : 'failed',
    },
  };
}
