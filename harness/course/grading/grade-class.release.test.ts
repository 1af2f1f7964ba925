import { appendFileSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { generatedClass } from '../../../fixtures/class.js';
import { classFolder, gradesIn, start } from '../../testing/classes.js';
import { stepgrade } from '../../testing/cli.js';
import { assignmentWith } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('bwrap', 'python3');
const grade = (input, out, ...more) => stepgrade(['grade', 'guessing-game', input, '--out', out, ...more]);
const points = { A: 5, B: 5, C: 8, D: 8, E: 12, F: 10, G: 10, H: 8, I: 12, J: 12, K: 5, rules: 5 };

/** Each would run for ever, or eat the machine, were it not stopped. All are bounded, in case it is not. */
const runaways = [
  'for _ in range(10 ** 10): pass',
  'for _ in range(10 ** 7): print("again")',
  'hoard = [bytes([1]) * (2 ** 24) for _ in range(100)]',
  'import threading; threading.Event().wait(600)',
  'for _ in range(10 ** 6): input()',
];

test('a class of 300 with 10 runaway programs has every row right', async () => {
  const cases = [2, 3].map((n) => ({ call: `double(${n})`, returns: 2 * n }));
  const lab = assignmentWith({ language: 'python', main: 'main.py' }, cases, { limits: { cpuSeconds: 0.5 } });
  const members = Array.from({ length: 300 }, (_, index) => {
    const [body, score] =
      index % 30 === 7
        ? [`if n == 2: return 4\n    ${runaways[Math.floor(index / 30) % runaways.length]}`, '1']
        : [
            ['return 2 * n', '2'],
            ['return n + 2', '1'],
            ['return n', '0'],
          ][index % 3];
    return { id: `student-${100 + index}`, score, source: `def double(n):\n    ${body}\nNUMBER = ${index}\n` };
  });
  const [input, out] = [scratch(Object.fromEntries(members.map(({ id, source }) => [`${id}.py`, source]))), scratch()];
  expect((await stepgrade(['grade', lab, input, '--out', out])).status).toBe(0);
  expect(gradesIn(out).map(({ id, score }) => [id, score])).toEqual(members.map(({ id, score }) => [id, score]));
});

test('after kill -9 the same command goes on, and meanwhile a second run is refused', async () => {
  const members = generatedClass(12);
  const [input, whole, out] = [classFolder(members), scratch(), scratch()];
  await grade(input, whole);
  const rows = gradesIn(whole).map((row) => ({
    id: row.id,
    loses: Object.keys(points).filter((step) => Number(row[step]) < points[step]),
    addsUp: Math.abs(Object.keys(points).reduce((total, step) => total + Number(row[step]), 0) - row.score) < 1e-6,
  }));
  expect(rows).toEqual(members.map(({ id, sample }) => ({ id, loses: sample.loses ?? [], addsUp: true })));
  const { child, says } = start(['grade', 'guessing-game', input, '--out', out]);
  await says(/\[3\/12\]/);
  child.kill('SIGSTOP');
  expect(await grade(input, out)).toMatchObject({ status: 2, stderr: expect.stringContaining('Another run') });
  child.kill('SIGKILL');
  await child;
  const { status, stdout } = await grade(input, out);
  expect([status, Number(/(\d+) unchanged/.exec(stdout)[1]) >= 3]).toEqual([0, true]);
  for (const file of ['grades.csv', 'index.html'])
    expect(readFileSync(join(out, file), 'utf8')).toBe(readFileSync(join(whole, file), 'utf8'));
});

test('a re-run grades what changed, reports what moved, and keeps the earlier result', async () => {
  const members = generatedClass(3);
  const [input, out, assignment] = [classFolder(members), scratch(), join(scratch(), 'guessing-game')];
  cpSync('specs/guessing-game', assignment, { recursive: true });
  const again = async (...more) => (await stepgrade(['grade', assignment, input, '--out', out, ...more])).stdout;
  await again();
  writeFileSync(join(input, 'student-0003/guessing_game.py'), members[0].source);
  expect(await again()).toMatch(/2 unchanged[\s\S]*student-0003: 95 → 100 \(A: a long word now passes/);
  expect(JSON.parse(readFileSync(join(out, 'students/student-0003/result-run-1.json'))).score).toBe(95);
  expect(await again()).not.toContain('moved');
  expect(await again('--seed', '5')).not.toContain('unchanged');
  appendFileSync(join(assignment, '01-a.yaml'), '  - {name: new, call: "blank_chars(\'qzq\')", returns: []}\n');
  // For each student: the new case, its trace, and at most 40 small edits.
  expect(await again('--seed', '5')).toMatch(
    /Programs ran 1[0-2]\d times. \d{3} runs came from recordings[\s\S]*student-0001: 100 → 99 \(A: new now fails\)/,
  );
  const bytesIn = (folder) => readdirSync(folder).reduce((total, name) => total + statSync(join(folder, name)).size, 0);
  expect(bytesIn(join(out, 'students/student-0003')) + bytesIn(join(out, 'facts/students/student-0003'))).toBeLessThan(
    200_000,
  );
});

test('a decision made while grade runs is in the sheets when it ends', async () => {
  const [input, out] = [classFolder(generatedClass(2)), scratch()];
  await grade(input, out);
  const more = classFolder(generatedClass(8));
  const { child, says } = start(['grade', 'guessing-game', more, '--out', out, '--add', '--jobs', '1']);
  await says(/\[3\/8\]/);
  child.kill('SIGSTOP');
  const { stdout } = await stepgrade(['adjust', out, 'student-0001', '--score', '12']);
  child.kill('SIGCONT');
  await child;
  expect([stdout, gradesIn(out).length, gradesIn(out)[0].score]).toEqual([
    expect.stringContaining('will follow'),
    8,
    '12',
  ]);
});
