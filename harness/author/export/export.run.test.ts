import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { sampleFiles } from '../../../fixtures/samples.js';
import { readFolder } from '../../host/files/disk.js';
import { stepgrade } from '../../testing/cli.js';
import { autograder } from '../../testing/gradescope.js';
import { assignmentWith } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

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
  expect(await run(wrong)).toMatchObject({ score: 99, output: expect.stringContaining('a space where a tab') });
  expect((await run({}, failing('node'))).output).toMatch(/^NOT GRADED[\s\S]*did not finish/);
});

testWith('unzip', 'python3')('the autograder applies the late policy that it was exported with', async () => {
  const lab = assignmentWith({ language: 'python', main: 'main.py' }, [{ transcript: 'a\n' }]);
  const { root, run } = await autograder(lab, '--per-day', '10%', '--grace', '15m', '--cap', '50%');
  expect(await run({ 'main.py': 'print("a")' })).toMatchObject({ score: 1, extra_data: { late_penalty: null } });
  const assignment = { due_date: '2031-03-04T23:00:00.000000-08:00' };
  const metadata = { created_at: '2031-03-06T09:30:12.365935-08:00', assignment, users: [{ id: 1 }] };
  writeFileSync(join(root, 'submission_metadata.json'), JSON.stringify(metadata));
  expect(await run({})).toMatchObject({
    score: 0.8,
    output: expect.stringMatching(/^Handed in at 2031-03-06 09:30-08:00, 2 days late, which costs 0.2 points/),
  });
  expect((await stepgrade(['export', 'student', lab, '--per-day', '1'], { cwd: root })).status).toBe(2);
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

const step = (id, program, more) => `format: 1\nstep: ${id}\ntitle: T\npoints: 8\nprogram: ${program}\n${more}\n`;
const solutions = {
  'count.py': 'from helper import LABEL\nprint(LABEL, len(open("in.bin", "rb").read()))\n',
  'greet.ts': 'const word: string = "Hello";\nconsole.log(word);\n',
  'test_half.py': 'from half import half\ndef test_half():\n    assert half(3) == 1.5\n',
};

testWith('unzip', 'python3')('both bundles hold all that grading needs, and students get no more', async () => {
  const folder = scratch({
    'assignment.yaml': `format: 1\ntitle: Lab\nslipCost: 1\nprovided: given\nprograms:
- {name: count, language: python, main: count.py}
- {name: greet, language: typescript, main: greet.ts}
- {name: tests, language: python, main: test_half.py}`,
    'given/helper.py': 'LABEL = "Bytes:"\n',
    'data/open.bin': Buffer.of(0xff, 0, 0xfe),
    'data/secret.bin': 'CONFIDENTIAL',
    'versions/right/half.py': 'def half(n):\n    return n / 2  # CONFIDENTIAL\n',
    'versions/wrong/half.py': 'def half(n):\n    return n // 2  # CONFIDENTIAL\n',
    'a.yaml': step(
      'A',
      'count',
      `cases:
- {name: open, weight: 3, files: {in.bin: {path: data/open.bin}}, transcript: "Bytes: 3\\n"}
- {name: secret, hidden: true, files: {in.bin: {path: data/secret.bin}}, transcript: "Bytes: 12\\n"}`,
    ),
    'b.yaml': step(
      'B',
      'greet',
      `cases:
- {name: greets, weight: 3, transcript: "Hello\\n"}
- {name: no any, rule: {message: No., forbid: {typescript: {kind: predefined_type, regex: any}}}}`,
    ),
    'c.yaml': step('C', 'tests', 'cases: [{name: t, tests: {correct: versions/right, faulty: [versions/wrong]}}]'),
  });
  const work = {
    ...solutions,
    'count.py': solutions['count.py'].replace('LABEL, len', 'LABEL.lower(), len'),
    'greet.ts': solutions['greet.ts'].replace('string', 'any'),
  };
  const scores = (steps) => steps.map(({ score }) => score);
  const checked = await stepgrade(['check', folder, scratch(work), '--format', 'json']);
  const official = scores(JSON.parse(checked.stdout).steps);
  expect(official.slice(1)).toEqual([6, 8]);
  expect(scores((await (await autograder(folder)).run(work)).tests)).toEqual(official);

  const cwd = join(scratch(), 'out');
  await stepgrade(['export', 'student', folder, '--out', cwd]);
  const files = readFolder(cwd);
  expect(files.filter(({ data }) => data.includes('CONFIDENTIAL')).map(({ path }) => path)).toEqual([]);
  // Nothing is compiled for one system, and Windows allows every name.
  expect(files.map(({ path }) => path).filter((path) => /\.(node|so|dll|dylib)$|[<>:"|?*\\]/.test(path))).toEqual([]);
  expect(existsSync(join(cwd, 'helper.py'))).toBe(true);
  for (const [path, text] of Object.entries({ ...work, 'helper.py': '' })) writeFileSync(join(cwd, path), text);
  const { stdout } = await execa('node', ['check.mjs', '--format', 'json'], { cwd, reject: false });
  expect(JSON.parse(stdout).steps).toMatchObject([
    { id: 'A', score: 5, maxScore: 6 },
    { id: 'B', score: 6, maxScore: 8 },
  ]);
});

testWith('bash')('setup.sh asks for a current JDK, and fetches Node only where it is too old', async () => {
  const cwd = join(scratch(), 'out');
  const lab = assignmentWith({ language: 'java', main: 'A.java' }, [{ transcript: 'a' }], {
    limits: { memoryMiB: 1024 },
  });
  expect((await stepgrade(['export', 'gradescope', lab, '--out', cwd])).stdout).toContain('1280 MB or more');
  const calls = async (version) => {
    const standIns = { 'apt-get': 'echo "apt-get $*"', curl: 'echo curl >&2; exit 1', tar: 'exit 1', node: version };
    const tools = scratch(
      Object.fromEntries(Object.entries(standIns).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`])),
    );
    for (const name of Object.keys(standIns)) chmodSync(join(tools, name), 0o755);
    const env = { PATH: `${tools}:${process.env.PATH}`, TMPDIR: tools };
    return (await execa('bash', ['setup.sh'], { cwd, env, all: true, reject: false })).all;
  };
  expect(await calls('echo v22.1.0')).toMatch(/satisfy .* openjdk-21-jdk-headless \| openjdk-17-jdk-headless junit5$/);
  const versions = ['exit 127', 'echo v12.22.9', 'echo v20.9.0', 'echo v20.19.0', 'echo v24.0.0'];
  const fetches = await Promise.all(versions.map(async (version) => /^curl$/m.test(await calls(version))));
  expect(fetches).toEqual([true, true, true, false, false]);
});

test('a file outside the assignment cannot go into an autograder', async () => {
  const reference = { module: 'reference.mjs' };
  const lab = assignmentWith({ language: 'python', main: 'a.py' }, [{ transcript: '' }], { reference });
  writeFileSync(join(lab, 'reference.mjs'), "export { default } from '../shared.mjs';");
  writeFileSync(join(lab, '../shared.mjs'), 'export default () => ({ main() {} });');
  const { status, stderr } = await stepgrade(['export', 'gradescope', lab, '--out', join(lab, 'a.zip')]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("../shared.mjs lies outside the assignment's folder")]);
});
