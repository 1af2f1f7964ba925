/** Whatever a program sends, it gets a grade. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { languages } from '../../languages/index.js';
import { forgedStream, itemsOf, recordingOf, token } from '../../testing/forged-frames.js';
import { damage, fuzz } from '../../testing/fuzz.js';
import { assignmentOf, gradeRunner } from '../../testing/in-memory.js';
import { bytesOf } from '../model/file.js';
import { formats, renderResult } from '../report/index.js';

const flat = (items) => JSON.stringify(items.flatMap((item) => (item instanceof Uint8Array ? [...item] : [item])));

fuzz(
  'a damaged stream reads the same wherever it is cut',
  300,
  fc.tuple(forgedStream, damage, fc.integer({ min: 1, max: 40 })),
  ([stream, edit, chunkSize]) => {
    const data = edit(bytesOf(stream));
    expect(flat(itemsOf(data, chunkSize))).toBe(flat(itemsOf(data)));
  },
);

const cases = [
  { transcript: 'Name: <<Ada>>\nHi Ada\n' },
  { turns: [{ shows: ['Name'], type: '{eof}' }, { shows: [{ pattern: '\\d' }] }], exit: 'nonzero' },
  { draws: [{ from: '1..6', pick: [3] }], transcript: '3\n' },
  { call: 'f(1)', returns: [1, { x: 'f' }], calls: { f: 1 }, closesFiles: true },
  { call: 'f(1)', returns: { $set: [1, 2] } },
  { call: 'x = f()', after: { x: { $near: 1, within: 0.1 } } },
  { call: 'f("x")', raises: 'ValueError' },
  {
    stages: [
      { call: 'x = f()', after: { x: { $object: 'f', fields: { x: 1 } } } },
      { call: 'f(x)', returns: 'x' },
    ],
  },
];
const assignments = Object.fromEntries(
  Object.keys(languages)
    .filter((language) => language !== 'command')
    .map((language) => [language, assignmentOf([{ cases }], { slipCost: 1, programs: [{ language, main: 'main' }] })]),
);
const inputs = fc.tuple(forgedStream, fc.constantFrom(...Object.keys(assignments)));

function graded(stream, language) {
  const items = itemsOf(stream);
  const runner = { run: (job, player) => recordingOf(items, job, player), close: async () => {} };
  return gradeRunner(assignments[language], runner, 'def f(x):\n    print("Name: ")\n');
}

fuzz('no frames void a grade, or stop its reports', 200, inputs, async ([stream, language]) => {
  const result = await graded(stream, language);
  expect(result.steps[0].cases.find(({ status }) => status === 'error')).toBeUndefined();
  expect(result.score).toBeGreaterThanOrEqual(0);
  for (const format of Object.keys(formats)) expect(renderResult(result, format, { verbose: true })).not.toBe('');
});

test('an error may have the name of a method that every object has', async () => {
  const fault = { kind: 'crash', error: 'toString', message: 'm', frames: [] };
  const result = await graded(`\0${token}${JSON.stringify({ t: 'fault', fault })}\n`, Object.keys(assignments)[0]);
  expect(result.steps[0].cases[0]).toMatchObject({ status: 'failed', message: expect.stringContaining('toString: m') });
});
