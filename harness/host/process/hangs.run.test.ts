import { expect, test } from 'vitest';
import { bytesOf, textFile } from '../../core/model/file.js';
import { createJob, type Job } from '../../core/model/job.js';
import { openProgram } from '../grading/open-program.js';
import { runOptions } from '../grading/options.js';

/** Runs a job that hangs, and then another. `source` prints the clock, so equal texts mean that one run served both. */
async function afterHang(source: string, other: Partial<Job>): Promise<string> {
  const files = [textFile('main.py', `import random, sys, time\nprint(time.perf_counter_ns())\n${source}\n`)];
  const program = { language: 'python', main: 'main.py', files: [] };
  const limits = { cpuSeconds: 0.1, memoryMiB: 256, outputKiB: 64 };
  const runner = await openProgram({ program, files, limits, jobs: [], tests: false }, await runOptions({}, []));
  try {
    const first = await runner.run(createJob({ files: { 'a.txt': bytesOf('1') } }), () => undefined);
    expect(first.ending).toMatchObject({ kind: 'limit', limit: 'cpu' });
    const second = await runner.run(createJob({ files: { 'a.txt': bytesOf('') }, ...other }), () => undefined);
    return second.turns[0]?.printed === first.turns[0]?.printed ? 'spared' : second.ending.kind;
  } finally {
    await runner.close();
  }
}

test('a top level that hangs is run once for the jobs that give it the same', async () => {
  expect(await afterHang('while True: pass', { files: { 'a.txt': bytesOf('1') } })).toBe('spared');
});

test.each([
  ['its arguments', 'def few(): return len(sys.argv) < 2\nwhile few(): pass', { args: ['x'] }],
  ['a file', 'text = open("a.txt").read()\nwhile text: pass', {}],
  ['a variable', 'N = 1\nwhile N: pass', { variables: { N: 0 } }],
  ['a draw', 'n = random.randrange(10**6)\nwhile n > 10**3: pass', { draws: [{ index: 0, count: 10 ** 4 }] }],
])('a top level that hangs after it has looked at %s is run again', async (_, source, other) => {
  expect(await afterHang(source, other)).toBe('exited');
});
