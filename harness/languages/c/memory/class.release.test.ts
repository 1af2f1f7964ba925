import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { stepgrade } from '../../../testing/cli.js';
import { assignmentWith } from '../../../testing/programs.js';
import { scratch } from '../../../testing/scratch.js';
import { testWith } from '../../../testing/tools.js';

const old = `${process.env.STEPGRADE_CI_TOOLS ?? '/opt/stepgrade-ci'}/gcc-8/bin`;

testWith(
  'cc',
  'bwrap',
  `${old}/cc`,
)('a class is graded all with memory checks or all without, and from its recordings', async () => {
  const lab = assignmentWith({ language: 'c', main: 'a.c' }, [{}, {}]);
  const source = 'int a[9], n = 9;\nint main(void) { a[0] = a[n]; }';
  const cwd = scratch({ 'first/a/a.c': source, 'first/b/a.c': 'int main(void) {}', 'late/c/a.c': `\n${source}` });
  const grade = async (args: string[], env = {}) => {
    const { stdout, stderr } = await stepgrade(['grade', lab, ...args, '--out', 'grades'], { cwd, env });
    const rows = readFileSync(join(cwd, 'grades/grades.csv'), 'utf8').trim().split(/\r?\n/);
    const [head = [], ...students] = rows.map((row) => row.split(','));
    return [students.map((row) => row[head.indexOf('score')]).join(' '), stdout + stderr];
  };
  expect((await grade(['first']))[0]).toBe('1 2');
  expect((await grade(['late', '--add'], { PATH: `${old}:${process.env.PATH}` }))[0]).toBe('2 2 2');
  expect((await grade(['late', '--add']))[0]).toBe('1 2 1');
  appendFileSync(join(lab, 'assignment.yaml'), 'memory: advice\n');
  expect(await grade(['late', '--add'])).toEqual(['2 2 2', expect.stringContaining('No program ran.')]);
  appendFileSync(join(lab, 'a.yaml'), '  - name: one more\n');
  const spec = readFileSync(join(lab, 'assignment.yaml'), 'utf8');
  writeFileSync(join(lab, 'assignment.yaml'), spec.replace('advice', 'errors'));
  expect(await grade(['late', '--add'])).toEqual(['1.33 2 1.33', expect.stringContaining('No program ran.')]);
});
