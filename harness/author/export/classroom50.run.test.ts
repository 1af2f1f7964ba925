import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const env = { CLASSROOM: 'cs1', ASSIGNMENT: 'lab', SUBMISSION_TAG: 'submit/1', COMMIT_URL: 'c', RELEASE_URL: 'r' };
const step = (id, transcript) =>
  JSON.stringify({ format: 1, step: id, title: 'Greet', points: 2, cases: [{ name: 'one', transcript }] });

testWith('python3')("Classroom 50's entry script writes a result for a grade, and fails without one", async () => {
  const root = scratch({
    'lab/assignment.yaml': JSON.stringify({
      format: 1,
      title: 'Lab',
      programs: [{ language: 'python', main: 'a.py' }],
    }),
    'lab/a.yaml': step('A', 'Hello\n'),
    'lab/b.yaml': step('B', '1 2 3\n'),
    'work/a.py': 'print("Hello")\n',
    'empty/result.json': '{"score": 4}',
  });
  const entry = join(root, 'bundle/autograder.py');
  await stepgrade(['export', 'student', join(root, 'lab'), '--out', join(root, 'bundle')]);
  cpSync(join(root, 'bundle/.stepgrade/harness/author/export/assets/autograder.py'), entry);
  const run = async (folder) =>
    (await execa('python3', [entry], { cwd: join(root, folder), env, reject: false })).exitCode;

  expect(await run('work')).toBe(0);
  expect(JSON.parse(readFileSync(join(root, 'work/result.json'), 'utf8'))).toEqual({
    ...{ schema: 'classroom50/result/v1', classroom: 'cs1', assignment: 'lab', submission: 'submit/1' },
    ...{ commit: 'c', release: 'r', review: 'c', datetime: expect.stringMatching(/^[-\d]{10}T[:\d]{8}Z$/) },
    ...{ score: 2, 'max-score': 4 },
    tests: [
      { 'test-name': 'A: Greet', passed: true, score: 2, 'max-score': 2, output: '' },
      { 'test-name': 'B: Greet', passed: false, score: 0, 'max-score': 2, output: expect.stringContaining('1 2 3') },
    ],
  });
  expect([await run('empty'), existsSync(join(root, 'empty/result.json'))]).toEqual([1, false]);
});
