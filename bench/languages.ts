import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createJob } from '../harness/core/model/job.js';
import { openProgram } from '../harness/host/grading/open-program.js';
import { runOptions } from '../harness/host/grading/options.js';
import { packageFile } from '../harness/host/system/package.js';
import { which } from '../harness/host/system/which.js';
import { printTable, sideBySide } from './measure.js';

const runs = 40;
const lines = [...'12345678912', '0'];
const limits = { cpuSeconds: 2, memoryMiB: 512, outputKiB: 256 };

/** Runs of a small program through stepgrade, against the same program fed from a pipe. Compiling is left out of both. */
export async function benchLanguages(scratch: string): Promise<void> {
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
  const rows: (string | number)[][] = [['ms a run', 'bare, one at a time', 'stepgrade', 'ratio (target 1.5)']];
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
      for (let run = 0; run < runs; run++)
        execFileSync(file, args, { input: `${lines.join('\n')}\n`, env: { PATH: process.env.PATH } });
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
    const [alone = 0, driven = 0] = await sideBySide(3, [bare, ours]);
    rows.push([language, alone.toFixed(1), driven.toFixed(1), (driven / alone).toFixed(2)]);
  }
  printTable(`Other languages: ${runs} runs of ${lines.length} typed lines, median of 3`, rows);
}
