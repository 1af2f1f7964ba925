import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failing, fault, gradeFolder } from '../testing/grade-folder.js';
import { GradedClass } from './decisions/graded-class.js';
import { publish } from './publish/publish.js';
import { classView, studentView } from './review/views.js';

const at = { file: 'lab.py', line: 1 };
const wrong = (actual, why) => failing({ kind: 'returned', aspect: 'logic', expected: 0, actual, ...(why && { why }) });
const divides = { kind: 'zero-divisor', divisor: 'n' };
const pattern = { kind: 'only-empty' };

async function classWith(isDiagnosed) {
  const student = (actual, why) => [{ fails: { a1: wrong(actual, isDiagnosed && why) } }];
  const folder = gradeFolder({
    s1: student(1, { pattern, lines: { edit: at }, edit: { before: 'x = 1', after: 'x = 4711' } }),
    s2: student(2, { pattern, cause: divides, lines: { cause: at } }),
    s3: [{ fails: { b1: failing(fault('shouts')) } }],
  });
  return { folder, graded: await GradedClass.open(folder) };
}

test('students with other wrong values share a cause, and their mistakes stay as they are', async () => {
  const [view, plain] = [classView((await classWith(true)).graded), classView((await classWith(false)).graded)];
  expect(view.causes.map(({ words, students }) => [words, students])).toEqual([
    ['fails only on an empty input', ['s1', 's2']],
    ['divides by zero', ['s2']],
  ]);
  expect(view.mistakes.map(({ id }) => id)).toEqual(plain.mistakes.map(({ id }) => id));
});

test('index.html has every student in a group, and only review has the edit', async () => {
  const { folder, graded } = await classWith(true);
  publish(graded.store, graded.facts, graded.standings(), { decisions: [], marks: graded.marks() });
  const read = (...path) => readFileSync(join(folder, ...path), 'utf8');
  expect(read('index.html')).toMatch(/2 students:<\/b> fails only on an empty input.*1 student:.*shouts/s);
  expect((await studentView(graded, 's1')).cases[0].edit).toEqual({ line: 1, before: 'x = 1', after: 'x = 4711' });
  for (const name of ['feedback.html', 'result.json']) expect(read('students', 's1', name)).not.toContain('4711');
});

test('the feedback page and review have the viewer of a trace', async () => {
  const trace = {
    files: [{ path: 'lab.py', text: 'x = 1' }],
    calls: [{ file: 'lab.py', depth: 0 }],
    steps: [{ call: 0, line: 1, set: { x: '1' } }],
  };
  const folder = gradeFolder({ s1: [{ fails: { a1: { ...wrong(1), trace } } }] });
  const graded = await GradedClass.open(folder);
  publish(graded.store, graded.facts, graded.standings(), { decisions: [], marks: graded.marks() });
  expect(readFileSync(join(folder, 'students', 's1', 'feedback.html'), 'utf8')).toContain('<trace-viewer>');
  expect((await studentView(graded, 's1')).cases[0].html).toContain('<trace-viewer>');
});
