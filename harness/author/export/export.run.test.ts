import { chmodSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { sampleFiles } from '../../../fixtures/samples.js';
import { readFolder } from '../../host/files/disk.js';
import { stepgrade } from '../../testing/cli.js';
import { assignmentWith } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

/** A scratch copy of Gradescope's layout. Gives a function that runs it and reads the results. */
async function autograder(assignment) {
  const root = scratch();
  chmodSync(root, 0o755);
  await stepgrade(['export', 'gradescope', assignment, '--out', join(root, 'a.zip')]);
  await execa('unzip', ['a.zip', '-d', 'source'], { cwd: root });
  cpSync(join(root, 'source/run_autograder'), join(root, 'run_autograder'));
  mkdirSync(join(root, 'submission'));
  const run = async (files, env = {}) => {
    for (const [path, text] of Object.entries(files)) writeFileSync(join(root, 'submission', path), text);
    await execa(join(root, 'run_autograder'), { cwd: root, env, reject: false });
    return JSON.parse(readFileSync(join(root, 'results/results.json'), 'utf8'));
  };
  return { root, run };
}

/** A PATH on which this program fails. */
function failing(name) {
  const folder = scratch({ [name]: '#!/bin/sh\nexit 1\n' });
  chmodSync(join(folder, name), 0o755);
  return { PATH: `${folder}:${process.env.PATH}` };
}

testWith('unzip', 'python3')('the autograder grades as check does, and never gives a silent zero', async () => {
  const { run } = await autograder('guessing-game');
  expect((await run({ 'essay.pdf': '' })).output).toMatch(/^NOT GRADED[\s\S]*guessing_game\.py was not found/);
  const wrong = sampleFiles('guessing-game', { edits: [{ find: '"Guess:\\t"', replace: '"Guess: "' }] });
  expect(await run(wrong)).toMatchObject({ score: 92, output: expect.stringContaining('a space where a tab') });
  expect((await run({}, failing('node'))).output).toMatch(/^NOT GRADED[\s\S]*did not finish/);
});

// Only root can become another user. .ci/run runs this file as root.
(process.getuid() === 0 ? testWith('unzip', '/usr/bin/python3') : test.skip)(
  'without bubblewrap, a program can neither read the specs nor write the results (needs root)',
  async () => {
    const { root, run } = await autograder(
      assignmentWith({ language: 'python', main: 'main.py' }, [{ transcript: 'refused\nrefused\nrefused\nTrue\n' }]),
    );
    const source = `import os
for path, mode in [("source/assignment/lab/a.yaml", "r"), ("results/results.json", "w"), ("submission/main.py", "w")]:
    try: open("${root}/" + path, mode)
    except PermissionError: print("refused")
print(os.getuid() > 0)`;
    expect(await run({ 'main.py': source }, failing('bwrap'))).toMatchObject({
      score: 1,
      extra_data: { sandbox: 'user' },
    });
  },
);

testWith('python3')("the students' bundle has no hidden case and no solution, and checks by itself", async () => {
  const folder = scratch({
    'lab/assignment.yaml':
      'format: 1\ntitle: Lab\nprograms: [{language: python, main: main.py}]\nreference: {solution: solution}',
    'lab/solution/main.py': 'def twice(n):\n    return n + n  # CONFIDENTIAL\n',
    'lab/a.yaml': `format: 1\nstep: A\ntitle: T\npoints: 9\ncases:\n- {name: one, call: twice(1), returns: 2}\n# CONFIDENTIAL
- {name: two, hidden: true, call: twice('CONFIDENTIAL'), returns: CONFIDENTIALCONFIDENTIAL}\n- {name: many, call: twice(n), generate: {count: 5, values: {n: 2..99}}}`,
  });
  const cwd = join(folder, 'out');
  await stepgrade(['export', 'student', join(folder, 'lab'), '--out', cwd]);
  expect(
    readFolder(cwd).filter(({ path, data }) => data.includes('CONFIDENTIAL') || /reference\.mjs|solution/.test(path)),
  ).toEqual([]);
  const score = async (body) => {
    writeFileSync(join(cwd, 'main.py'), `def twice(n):\n    return ${body}\n`);
    return (await execa('node', ['check.mjs'], { cwd, reject: false })).stdout.split('\n')[0];
  };
  expect([await score('2 * n'), await score('2')]).toEqual(['Lab: 6 of 6', 'Lab: 3 of 6']);
});
