import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { generatedClass } from '../../../fixtures/class.js';
import { classFolder, gradesIn, start } from '../../testing/classes.js';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('bwrap', 'python3');
const grade = (input, out, ...more) => stepgrade(['grade', 'guessing-game', input, '--out', out, ...more]);
const points = { A: 5, B: 5, C: 8, D: 8, E: 12, F: 10, G: 10, H: 8, I: 12, J: 12, K: 5, rules: 5 };

test('a class of 300 with 10 runaway programs has every row right', async () => {
  const [members, out] = [generatedClass(300, 10), scratch()];
  expect((await grade(classFolder(members), out)).status).toBe(0);
  const rows = gradesIn(out).map((row) => ({
    id: row.id,
    loses: Object.keys(points).filter((step) => Number(row[step]) < points[step]),
    addsUp: Math.abs(Object.keys(points).reduce((total, step) => total + Number(row[step]), 0) - row.score) < 1e-6,
  }));
  expect(rows).toEqual(
    members.map(({ id, sample }) => ({ id, loses: sample ? (sample.loses ?? []) : ['A'], addsUp: true })),
  );
});

test('after kill -9 the same command goes on, and meanwhile a second run is refused', async () => {
  const [input, whole, out] = [classFolder(generatedClass(24)), scratch(), scratch()];
  await grade(input, whole);
  const { child, says } = start(['grade', 'guessing-game', input, '--out', out]);
  await says(/\[5\/24\]/);
  child.kill('SIGSTOP');
  expect(await grade(input, out)).toMatchObject({ status: 2, stderr: expect.stringContaining('Another run') });
  child.kill('SIGKILL');
  await child;
  const { status, stdout } = await grade(input, out);
  expect([status, Number(/(\d+) unchanged/.exec(stdout)[1]) >= 5]).toEqual([0, true]);
  for (const file of ['grades.csv', 'index.html'])
    expect(readFileSync(join(out, file), 'utf8')).toBe(readFileSync(join(whole, file), 'utf8'));
});
