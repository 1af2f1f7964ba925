import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { Grader } from '../../core/grade/grader.js';
import { runCases, stdinText } from '../../core/model/assignment.js';
import { fingerprintOf } from '../../course/fingerprint.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { assignmentFiles } from '../../host/system/assignment-files.js';
import { scratch } from '../../testing/scratch.js';
import { studentSpecs } from './student.js';

const files = {
  'tests/1.in': 'a\r\nb',
  'tests/1.ans': '{any} <<x>>\n',
  'tests/2.in': 'secret in',
  'tests/2.ans': 'secret out',
};
const lab = (settings = '', changed = {}) =>
  scratch({
    'assignment.yaml': `format: 1\ntitle: T\nprograms: [{language: python, main: p.py}]\n${settings}`,
    'a.yaml': `format: 1\nstep: A\ntitle: T\npoints: 2\ncases:
  - {name: shown, stdin: {path: tests/1.in}, transcript: {path: tests/1.ans}}
  - {name: kept back, hidden: true, stdin: {path: tests/2.in}, transcript: {path: tests/2.ans}}`,
    ...files,
    ...changed,
  });

test("students get a shown case's files, and nothing of a hidden case's", async () => {
  const specs = await studentSpecs(new Grader(await loadAssignment(lab()), { starter: [], provided: [] }, {}));
  const theirs = await loadAssignment(scratch(Object.fromEntries(specs.map(({ path, data }) => [path, data]))));
  expect(inspect(theirs, { depth: null })).not.toMatch(/secret|kept back|2\.in/);
  expect(theirs.steps[0].cases).toHaveLength(1);
  const [script] = runCases(theirs.steps[0])[0].scripts;
  expect([stdinText(script), script.turns[0].prints]).toEqual(['a\r\nb', ['{any} <<x>>\n']]);
});

test('the files travel to another machine, and each counts in the fingerprint', async () => {
  const folder = lab();
  const travelling = await assignmentFiles(await loadAssignment(folder));
  expect(travelling.map(({ path }) => path)).toEqual(expect.arrayContaining(Object.keys(files)));
  const prints = new Set([await fingerprintOf(await loadAssignment(folder), {})]);
  for (const path of Object.keys(files)) {
    writeFileSync(join(folder, path), 'other');
    prints.add(await fingerprintOf(await loadAssignment(folder), {}));
  }
  expect(prints.size).toBe(5);
});

test.each([
  ['provided: tests', {}, /a.yaml:7: hidden: tests\/2.in lies in tests, which students get/],
  ['starter: tests', {}, /lies in tests/],
  ['play: {files: ./tests/}', {}, /lies in \.\/tests/],
  ['limits: {outputKiB: 1}', { 'tests/1.ans': 'x'.repeat(1025) }, /has 2 KiB, but a run may print only 1/],
  ['', { 'tests/1.in': Buffer.alloc(2 ** 24 + 1) }, /stdin: tests\/1.in may have at most 16 MiB/],
])('refused: %s', async (settings, changed, message) => {
  await expect(loadAssignment(lab(settings, changed))).rejects.toThrow(message);
});
