import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, tryPython, verdictOf } from '../../testing/programs.js';

const sorted = 'value.every((item, at) => at === 0 || value[at - 1] <= item)';

async function verdictsOn(tests: string[], body: string, hasReference = true): Promise<string[]> {
  const cases = tests.map((test) => ({ call: 'draw()', holds: { test, means: 'sorted numbers' } }));
  const settings = hasReference ? { reference: { solution: 'solution' } } : {};
  const lab = assignmentWith({ language: 'python', main: 'main.py' }, cases, settings);
  mkdirSync(`${lab}/solution`);
  writeFileSync(`${lab}/solution/main.py`, 'def draw(): return [1, 2]');
  return casesOf(await gradeFiles(lab, { 'main.py': `def draw(): return ${body}` })).map(verdictOf);
}

test('a value on which the expression throws fails, since it holds for the reference', async () => {
  expect(await verdictsOn([sorted, 'value !== 0'], 'None')).toEqual([
    expect.stringContaining('failed: draw returns None. The case wants: sorted numbers.'),
    'passed',
  ]);
});

test('a property of the output says when there is none', async () =>
  expect(await verdictsOn(['output.length > 0'], '1', false)).toEqual([
    expect.stringContaining('draw prints nothing'),
  ]));

test.each([
  ['value.lenght === 2', true, /fails on the reference too.*\n {2}value.lenght === 2/],
  ['value[0] === 1 || isSorted(value)', true, 'isSorted is not defined'],
  ['value.evry(Boolean)', false, 'no reference'],
  ['value.length ==', false, 'not a JavaScript expression'],
])("%s is the author's error, and never a zero", async (test, hasReference, words) => {
  await expect(verdictsOn([test], '(3, 4)', hasReference)).rejects.toThrow(words);
});

test("an assertion in a case's code is not called a crash", async () => {
  const cases = [{ code: 'assert draw() == 2, "two are drawn"' }];
  expect((await tryPython('def draw(): return 1', cases)).map(verdictOf)).toEqual([
    expect.stringContaining('An assertion of this case is not true of the program: two are drawn'),
  ]);
});
