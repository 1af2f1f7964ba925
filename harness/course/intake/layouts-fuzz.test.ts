/** Whatever a download's names and lists hold, each layout sorts it among students, or refuses it. */
import fc from 'fast-check';
import { expect } from 'vitest';
import { bytesOf } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import { ending, fuzz, soup } from '../../testing/fuzz.js';
import { assign } from './assign.js';
import { layouts } from './layouts/index.js';

const programs = [{ language: 'python', main: 'game.py', files: [] }];
const entryOf = (path, text) => ({ path, size: text.length, read: async () => bytesOf(text) });

async function holds(layout, entries) {
  const claim = await ending(() => layout.open(entries)).catch((error) => {
    if (!(error instanceof UsageError)) throw error;
  });
  if (!claim) return;
  const { submitters } = ending(() => assign(entries, claim, programs));
  for (const { student, attempts } of submitters) {
    expect(student).toMatchObject({ id: expect.stringMatching(/./s), name: expect.any(String) });
    expect(attempts.filter(({ time }) => time !== undefined && Number.isNaN(Date.parse(time)))).toEqual([]);
  }
  expect(new Set(submitters.map(({ student }) => student.id)).size).toBe(submitters.length);
}

const gap = soup(['_', '-', ' - ', '/', '.', '0', '102', 'LATE', 'anon', 'é', '\n', ' ', 'a', '2031', '__proto__'], 3);
const forms = [
  '*_*101_9001_*game.py',
  '*anon_*_9001_*',
  '*_101_text.html',
  '*_*_assignsubmission_file*game.py',
  '*_*_attempt_2031-03-02-09-15-00_*game.py',
  '*_*_attempt_2031-13-32-25-61-00.txt',
  '*_*_attempt_2031-03-02-09-15-00.txt',
  '101-880 - * - *Mar 2, 2031 915 AM*game.py',
  '101-880 - * - 31 Feb 2031 9915*/*',
  '*a*',
];
const name = fc
  .tuple(fc.constantFrom(...forms), fc.array(gap, { minLength: 3, maxLength: 3 }))
  .map(([form, gaps]) => form.split('*').reduce((sofar, part, index) => sofar + gaps[index - 1] + part));
const receipt = soup(['Name: ', 'a', ' (', ')', '_', '\r\n', '\tOriginal filename: ', '\tFilename: ', '..', ' ']);

fuzz('any names', 150, fc.array(fc.tuple(name, receipt), { maxLength: 4 }), async (files) => {
  for (const layout of Object.values(layouts))
    await holds(
      layout,
      files.map(([path, text]) => entryOf(path, text)),
    );
});

const value = fc.constantFrom('a', '0001', '~', '', '[]', '[a]', '{a: b}', '*x', '&x [*x]', '2031-03-02 09:15:00.0 Z');
const submitter = fc.oneof(
  value,
  fc.tuple(value, value, value).map(([who, sid, email]) => `:name: ${who}\n    :sid: ${sid}\n    :email: ${email}`),
);
const submission = fc
  .tuple(fc.constantFrom('submission_1', 'submission_2', '""'), fc.array(submitter, { maxLength: 3 }), value)
  .map(
    ([folder, all, time]) =>
      `${folder}:\n  :submitters:\n${all.map((one) => `  - ${one}\n`).join('')}  :created_at: ${time}\n`,
  );
const metadata = fc.array(fc.oneof({ arbitrary: submission, weight: 5 }, value, fc.constant('...\n')), {
  maxLength: 3,
});

fuzz("any list of Gradescope's submitters", 300, metadata, (parts) =>
  holds(layouts.gradescope, [entryOf('submission_metadata.yml', parts.join('')), entryOf('submission_1/game.py', '')]),
);
