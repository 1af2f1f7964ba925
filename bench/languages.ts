import { execFile, execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { createJob } from '../harness/core/model/job.js';
import { openProgram } from '../harness/host/grading/open-program.js';
import { runOptions } from '../harness/host/grading/options.js';
import { packageFile } from '../harness/host/system/package.js';
import { which } from '../harness/host/system/which.js';
import type { Bench } from './bench.js';
import { sideBySide } from './measure.js';
import { type Figure, ratios } from './table.js';

const runs = 40;
const lines = [...'12345678912', '0'];
const limits = { cpuSeconds: 2, memoryMiB: 512, outputKiB: 256 };

/** Runs of a small program through stepgrade, and fed from a pipe. Both use all cores, and leave compiling out. */
export async function benchLanguages({ scratch, rounds = 5 }: Bench): Promise<Figure[]> {
  const source = (name: string): string => packageFile('bench', 'programs', name);
  const programs = [
    {
      language: 'javascript',
      main: 'sum.js',
      build: ['cp', source('sum.js'), join(scratch, 'sum.cjs')],
      run: [process.execPath, join(scratch, 'sum.cjs')],
    },
    {
      language: 'c',
      main: 'sum.c',
      build: ['cc', '-o', join(scratch, 'sum'), source('sum.c')],
      run: [join(scratch, 'sum')],
    },
    {
      language: 'java',
      main: 'Sum.java',
      build: ['javac', '-d', scratch, source('Sum.java')],
      run: ['java', '-cp', scratch, 'Sum'],
    },
  ];
  const figures: Figure[] = [];
  for (const {
    language,
    main,
    build: [tool = '', ...flags],
    run: [file = '', ...args],
  } of programs) {
    if (!which(tool)) continue;
    execFileSync(tool, flags);
    const submission = {
      program: { language, main, files: [] },
      files: [{ path: main, data: readFileSync(source(main)) }],
    };
    const bare = async (): Promise<number> => {
      const started = performance.now();
      const limit = pLimit(availableParallelism());
      const one = async (): Promise<void> => {
        const running = promisify(execFile)(file, args, { env: { PATH: process.env.PATH } });
        running.child.stdin?.end(`${lines.join('\n')}\n`);
        if (!(await running).stdout.endsWith('48\n')) throw new Error(`${main} did not run as it should.`);
      };
      await Promise.all(Array.from({ length: runs }, () => limit(one)));
      return (performance.now() - started) / runs;
    };
    const ours = async (): Promise<number> => {
      const runner = await openProgram({ ...submission, limits, jobs: [], tests: false }, await runOptions({}, []));
      const started = performance.now();
      const one = async (): Promise<void> => {
        const left = lines.map((line) => ({ line }));
        const { turns } = await runner.run(createJob(), () => left.shift());
        if (turns.at(-1)?.printed !== '48\n') throw new Error(`${main} did not run as it should.`);
      };
      await Promise.all(Array.from({ length: runs }, one)).finally(() => runner.close());
      return (performance.now() - started) / runs;
    };
    const [alone = [], driven = []] = await sideBySide(rounds, [bare, ours]);
    figures.push(
      { name: `${language}: ms a run`, values: driven },
      { name: `${language}: times a bare run`, values: ratios(driven, alone), goal: 'at most 1.5' },
    );
  }
  return figures;
}
