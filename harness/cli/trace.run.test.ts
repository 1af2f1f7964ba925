import { join } from 'node:path';
import { expect } from 'vitest';
import { stepgrade } from '../testing/cli.js';
import { assignmentWith } from '../testing/programs.js';
import { scratch } from '../testing/scratch.js';
import { testWith } from '../testing/tools.js';

const test = testWith('python3');
const source = `def total(n):
    sum = 0
    for i in range(n):
        sum += i
    return sum
def share(n):
    return 1 // (n - 777)
def spin(n):
    while n > 0:
        n += 1
`;

function lab() {
  const cases = [
    { name: 'two', call: 'total(2)', returns: 3 },
    { name: 'secret', hidden: true, call: 'share(777)', returns: 0 },
    { name: 'spin', call: 'spin(1)', returns: 0 },
  ];
  const folder = assignmentWith({ language: 'python', main: 'main.py' }, cases, { limits: { cpuSeconds: 0.1 } });
  return [folder, join(scratch({ 'main.py': source }), 'main.py')];
}

test('trace prints a table or data, and nothing of a hidden case', async () => {
  const trace = (...flags) => stepgrade(['trace', ...lab(), ...flags]);
  const [table, json, hidden] = await Promise.all([
    trace('-c', 'two'),
    trace('-c', 'two', '-f', 'json'),
    trace('-c', 'secret'),
  ]);
  expect(table.stdout).toMatch(/^ +4 +sum \+= i +sum = 1\n.*\n +5 +return sum +total returns 1\n\n"two" fails/m);
  const { steps } = JSON.parse(json.stdout);
  expect(steps.map(({ line }) => line)).toEqual([1, 2, 3, 4, 3, 4, 3, 5]);
  expect(steps[5]).toMatchObject({ file: 'main.py', variables: { n: '2', sum: '1', i: '1' } });
  expect(hidden).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('is hidden') });
});

test('check tells of the first hang, and its page has the traces of shown cases only', async () => {
  const { stdout, stderr } = await stepgrade(['check', ...lab(), '--format', 'html']);
  expect(stderr).toContain('Step A, "spin" did not end, and was stopped at main.py:9.');
  expect(stdout.match(/<trace-viewer>/g)).toHaveLength(2);
  expect(stdout).not.toContain('"share"');
});
