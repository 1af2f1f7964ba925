import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { stepgrade } from '../../testing/cli.js';
import { assignmentWith } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

testWith('python3')('a slow pattern leaves one student with no grade, and the rest of the class graded', async () => {
  const lab = assignmentWith({ language: 'python', main: 'main.py' }, [
    { turns: [{ type: { from: '.*.*.*.*x' } }, {}] },
  ]);
  const cwd = scratch({ 'class/s1/main.py': 'input("a" * 100000)', 'class/s2/main.py': 'input("x")' });
  expect((await stepgrade(['grade', lab, 'class', '--out', 'out', '--jobs', '1'], { cwd })).status).toBe(2);
  const [, first, second] = readFileSync(join(cwd, 'out/grades.csv'), 'utf8').split('\n');
  expect(first).toMatch(/^s1,s1,,1,.*was stopped.*a fault of the spec/);
  expect(second).toMatch(/^s2,s2,1,1,/);

  const { status } = await stepgrade(['check', lab, 'class/s1', '--format', 'gradescope=results.json'], { cwd });
  const { output } = JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8'));
  expect([status, output]).toEqual([2, expect.stringMatching(/^NOT GRADED.*\nThe pattern .* was stopped/)]);
});
