import { expect, onTestFinished } from 'vitest';
import { textFile } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import { testWith } from '../../testing/tools.js';
import { openProgram } from './open-program.js';
import { runOptions } from './options.js';

const limits = { cpuSeconds: 5, memoryMiB: 256, outputKiB: 64 };

async function open(language, main, source, options) {
  const order = { program: { language, main, files: [] }, files: [textFile(main, source)], limits };
  const runner = await openProgram({ ...order, jobs: [], tests: false }, options);
  onTestFinished(() => runner.close());
  return runner;
}

/** Asks for all the runs at once. Each reads 100 lines. Gives how often the reader changed. */
async function changesOfReader(runs): Promise<number> {
  const readers = [];
  const typist = (reader, left) => () => (readers.push(reader) && left-- > 0 ? { line: '1' } : { end: true });
  await Promise.all(runs.map(([runner, job], reader) => runner.run(createJob(job), typist(reader, 100))));
  expect(readers.length).toBeGreaterThan(100 * runs.length);
  return readers.filter((reader, index) => index > 0 && reader !== readers[index - 1]).length;
}

testWith('cc')('with one job, a checked run and a graded run never overlap', async () => {
  const source = '#include <stdio.h>\nint main(void) { while (getchar() != EOF); }\n';
  const runner = await open('c', 'main.c', source, await runOptions({ jobs: 1 }, []));
  const runs = [{}, { checked: true }].map((job) => [runner, job]);
  // The first time, the checked build is still to be made.
  expect([await changesOfReader(runs), await changesOfReader(runs)]).toEqual([1, 1]);
});

testWith('python3')('with one job, two programs never overlap', async () => {
  const options = await runOptions({ jobs: 1 }, []);
  const python = await open('python', 'main.py', 'import sys\nfor line in sys.stdin: pass\n', options);
  const other = await open('python', 'other.py', 'while True: input()\n', options);
  const runs = [[python], [other]];
  expect([await changesOfReader(runs), await changesOfReader(runs)]).toEqual([1, 1]);
});
