import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { zipped } from '../../testing/zip.js';

async function verdicts(assignment, program) {
  const { stdout } = await stepgrade(['check', assignment, program, '--format', 'json']);
  const { score, steps } = JSON.parse(stdout);
  return [score, ...steps.flatMap(({ cases }) => cases.map(({ status }) => status === 'passed'))];
}

testWith('python3', 'bwrap')("Classroom's comparisons mean the same, and a right program is no starter", async () => {
  const judged = (output, comparison, points) => ({
    name: output,
    run: 'python a.py',
    input: '2',
    output,
    comparison,
    points,
  });
  const tests = [judged('sum\r\n40', 'exact', 1), judged('um\n4', 'included', 2), judged('^sum\\s\\d+$', 'regex', 4)];
  const root = scratch({
    'repo/.github/classroom/autograding.json': JSON.stringify({
      tests: tests.map((each) => ({ ...each, setup: 'touch ran' })),
    }),
    'repo/a.py': 'print("\\nsum", int(input()) * 20, sep="\\n")',
    'wrong/a.py': 'print("sum\\n41\\nmore")',
  });
  const { stdout, status } = await stepgrade(['import', 'repo', '--out', 'hw'], { cwd: root });
  expect([status, stdout]).toEqual([0, expect.stringContaining('The reference passes 3 of 3 cases.')]);
  expect(readFileSync(join(root, 'hw/not-imported.txt'), 'utf8')).toContain('touch ran');
  expect(['ran', 'repo/ran', 'hw/starter'].filter((path) => existsSync(join(root, path)))).toEqual([]);
  expect(await verdicts(join(root, 'hw'), join(root, 'wrong'))).toEqual([2, false, true, false]);
});

testWith('python3', 'bwrap')("check50's prompts, rejections and end of output mean the same", async () => {
  const chains = [
    'stdin("2").stdout("4\\n").exit(0)',
    'stdin("2").stdout("4\\n").stdout(check50.EOF)',
    'stdin("-1").reject()',
  ];
  const root = scratch({
    'checks/.cs50.yml': 'check50: true',
    'checks/__init__.py': `import check50\n${chains.map((chain, at) => `@check50.check()\ndef c${at}(): check50.run("python3 a.py").${chain}\n`).join('')}`,
    'right.py': 'while (n := int(input("n? "))) < 0: pass\nprint(2 * n)',
    'wrong/a.py': 'n = int(input("n? "))\nprint(2 * n)\nprint(2 * n)',
  });
  const { stdout } = await stepgrade(['import', 'checks', '--out', 'hw', '--solution', 'right.py'], { cwd: root });
  expect(stdout).toContain('The reference passes 3 of 3 cases.');
  expect(await verdicts(join(root, 'hw'), join(root, 'wrong'))).toEqual([1, true, false, false]);
});

test('it follows no link out of the folder, overwrites nothing, and leaves nothing of broken input', async () => {
  const root = scratch({
    'in/1.in': '1',
    'in/1.out': '1',
    'in/2.out': '',
    'in/3.out': '',
    secret: 'key',
    'bad.zip': 'PK',
  });
  symlinkSync('../secret', join(root, 'in/2.in'));
  symlinkSync('1.in', join(root, 'in/3.in'));
  const run = (path, out) => stepgrade(['import', path, '--out', out], { cwd: root });
  expect((await run('in', 'hw')).stdout).toMatch(/2\.in: It is not a plain file[\s\S]*2 cases/);
  expect(readdirSync(join(root, 'hw/tests'))).toEqual(['1.in', '1.out', '3.in', '3.out']);
  writeFileSync(join(root, 'hw/assignment.yaml'), 'edited');
  expect((await run('in', 'hw')).status).toBe(2);
  expect(readFileSync(join(root, 'hw/assignment.yaml'), 'utf8')).toBe('edited');
  const { status, stderr } = await run('bad.zip', 'other');
  expect([status, existsSync(join(root, 'other'))]).toEqual([2, false]);
  expect(stderr).toMatch(/not a readable zip[\s\S]*Gradescope/);
});

testWith('python3', 'bwrap')('a Gradescope zip grades a class, with its weights and its hidden test', async () => {
  const tests = `import unittest
from gradescope_utils.autograder_utils.decorators import weight, visibility
from calc import double
class Double(unittest.TestCase):
    @weight(2)
    def test_two(self): self.assertEqual(double(2), 4)
    @weight(3.5)
    @visibility("hidden")
    def test_three(self): self.assertEqual(double(3), 6)
`;
  const root = scratch({
    'autograder.zip': await zipped({ 'hw/run_autograder': 'python3 run_tests.py', 'hw/tests/test_calc.py': tests }),
    'class/student-01/calc.py': 'def double(n): return n + n',
    'class/student-02/calc.py': 'def double(n): return n * n',
  });
  const { stdout } = await stepgrade(['import', 'autograder.zip', '--out', 'hw'], { cwd: root });
  expect(stdout).toMatch(/Students hand in calc.py.[\s\S]*1 step, 2 cases, 5.5 points/);
  await stepgrade(['grade', 'hw', 'class', '--out', 'grades'], { cwd: root });
  expect(readFileSync(join(root, 'grades/grades.csv'), 'utf8')).toMatch(
    /student-01,[^,]*,5.5,[\s\S]*student-02,[^,]*,2,/,
  );
});
