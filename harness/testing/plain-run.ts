import { execa } from 'execa';
import { expect } from 'vitest';
import { traitsOf } from '../core/model/finding.js';
import { createJob } from '../core/model/job.js';
import { type Input, isFault, type Recording } from '../core/model/recording.js';
import type { TraceOrder } from '../core/model/trace.js';
import { prepareSubmission } from '../core/submission/prepare.js';
import { openProgram } from '../host/grading/open-program.js';
import { type GradeOptions, runOptions } from '../host/grading/options.js';
import { parserFor } from '../host/syntax/parser.js';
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
  /** It is run once more, with a trace, which must change nothing. */
  traced?: boolean;
}

export interface Behaviour {
  printed: string;
  /** The exit status. A crash counts as `failed`, like any status but 0, since a plain run does not tell them apart. */
  ending: number | 'failed';
}

/** What one run is given. */
export type Given = Pick<PlainProgram, 'lines' | 'args'>;

export interface BothWays {
  plain: Behaviour;
  graded: Behaviour;
}

/** How a program behaves on the same lines and then the end of input, when run plainly and under stepgrade. */
export const runBothWays = async (program: PlainProgram, options: GradeOptions = {}): Promise<BothWays> =>
  (await runEachBothWays(program, [program], options))[0] as BothWays;

/** The same for several runs, with one build on each side. */
export async function runEachBothWays(
  { language, main, files, build, run, traced }: PlainProgram,
  runs: Given[],
  options: GradeOptions = {},
): Promise<BothWays[]> {
  const shell = {
    cwd: scratch(files),
    extendEnv: false,
    env: { PATH: process.env.PATH, LANG: 'C.UTF-8', TZ: 'UTC', TERM: 'dumb', PYTHONHASHSEED: '0' },
  };
  if (build) await execa('sh', ['-c', build], shell);
  const upload = {
    files: Object.entries(files).map(([path, data]) => ({ path, data: Buffer.from(data) })),
    repairs: [],
  };
  const submission = await prepareSubmission(upload, [{ language, main, files: [] }], parserFor);
  const limits = { cpuSeconds: 5, memoryMiB: 512, outputKiB: 1024 };
  const runner = await openProgram({ ...submission, limits, jobs: [], tests: false }, await runOptions(options, []));

  async function bothWays({ lines = [], args = [] }: Given): Promise<BothWays> {
    // Through `cat`, the input is a pipe, as it is in a shell, and not a socket.
    const plain = await execa('sh', ['-c', `cat | ${run} "$@"`, 'sh', ...args], {
      ...shell,
      input: lines.map((line) => `${line}\n`).join(''),
      reject: false,
      stripFinalNewline: false,
      timeout: 120_000,
    });
    const record = (trace?: TraceOrder): Promise<Recording> => {
      const inputs: Input[] = [...lines.map((line) => ({ line })), { end: true }];
      return runner.run(createJob({ args, trace }), () => inputs.shift());
    };
    const { turns, ending } = await record();
    if (traced) {
      const again = await record({ first: 300, resume: 1e9, most: 1e9 });
      const texts = (some: Recording['turns']): string[] => some.map(({ printed }) => printed);
      expect.soft([texts(again.turns), again.ending.kind], `traced: ${args}`).toEqual([texts(turns), ending.kind]);
    }
    const crashed = ending.kind === 'crash' || (isFault(ending) && traitsOf(ending).invalid);
    if (!crashed && ending.kind !== 'exited')
      throw new Error(`Under stepgrade, ${main} ${args.join(' ')} ended in ${JSON.stringify(ending)}.`);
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

  try {
    const all: BothWays[] = [];
    for (const given of runs) all.push(await bothWays(given));
    return all;
  } finally {
    await runner.close();
  }
}

/** Holds a program that has several samples in it to its plain runs. Its first argument is the number of the sample. */
export async function expectEachAsPlain(program: PlainProgram, samples: [name: string, Given][]): Promise<void> {
  const runs = samples.map(([, { lines, args = [] }], index) => ({ lines, args: [String(index), ...args] }));
  for (const [index, { plain, graded }] of (await runEachBothWays(program, runs)).entries())
    expect.soft(graded, samples[index]?.[0]).toEqual(plain);
}
