import { expect, test } from 'vitest';
import { assignmentOf, gradeRunner } from '../../../testing/in-memory.js';
import { casesOf } from '../../../testing/programs.js';
import { createRecording } from '../../model/recording.js';

const error = (problem, line, more = {}) => ({ kind: 'memory', problem, at: { file: 'a.c', line }, ...more });
const errors = {
  index: error('index', 1, { name: 'a', index: 3, size: 3 }),
  other: error('index', 2, { name: 'b', index: 3, size: 3 }),
  unset: error('unset', 3, { name: 'sum' }),
  idle: error('unset', 4, { name: 'most' }),
  leak: error('leak', 5),
};

/** A program whose arguments say what it prints, how it ends, and what a checked run finds. */
function grade(steps: string[][], settings = {}, firstPoints = 10) {
  const checkedRuns = [];
  const runner = {
    close: async () => {},
    async run({ args, checked }) {
      const has = (word) => args.includes(word);
      const crash = { kind: 'crash', error: 'SIGSEGV', message: '', frames: [] };
      const recording = createRecording(has('crash') ? crash : { kind: 'exited', status: 0 });
      recording.turns[0].printed = has('wrong') || (checked && has('unset')) ? '9\n' : '7\n';
      if (has('old')) recording.notes.push({ code: 'unchecked' });
      if (!checked) return recording;
      checkedRuns.push(args);
      if (has('slow')) recording.ending = { kind: 'limit', limit: 'cpu' };
      recording.notes = args.flatMap((word) => (errors[word] ? { code: 'memory', memory: errors[word] } : []));
      return recording;
    },
  };
  const caseOf = (words) => ({ args: words.split(' '), transcript: '7\n', hidden: words.includes('hidden') });
  const assignment = assignmentOf(
    steps.map((cases, index) => ({ cases: cases.map(caseOf), points: index ? 10 : firstPoints })),
    { programs: [{ language: 'c', main: 'a.c' }], ...settings },
  );
  return gradeRunner(assignment, runner, 'int main(void) { return 0; }').then((result) => ({
    kinds: casesOf(result).map(({ findings = [] }) => findings.map(({ kind }) => kind).join(' ')),
    notes: result.notes.map(({ message }) => message),
    checkedRuns,
  }));
}

test('each error fails the first case that shows it, and each case is checked once', async () => {
  const { kinds, checkedRuns } = await grade([
    ['fine', 'index', 'index'],
    ['index other', 'other', 'unset', 'unset'],
  ]);
  expect(kinds).toEqual(['', 'memory', '', 'memory', '', 'memory', '']);
  expect(checkedRuns).toHaveLength(7);
});

test('a shown case comes before a hidden one, and a step with no points spares no other', async () => {
  expect((await grade([['index hidden', 'index', 'other hidden']])).kinds).toEqual(['', 'memory', 'memory']);
  expect((await grade([['index'], ['index', 'index']], {}, 0)).kinds).toEqual(['memory', 'memory', '']);
});

test('an unset read that changes nothing is no error', async () =>
  expect(await grade([['idle']])).toMatchObject({ kinds: [''], notes: [] }));

test('a case that fails anyway is told of its errors, and a crash is explained by them', async () =>
  expect((await grade([['index wrong', 'index wrong', 'index crash', 'index']])).kinds).toEqual([
    'memory output',
    'output memory',
    'memory',
    '',
  ]));

test.each([
  ['errors', ['', 'memory'], 1],
  ['leaks', ['memory', 'memory'], 0],
  ['advice', ['', ''], 2],
])('memory: %s', async (memory, kinds, notes) =>
  expect(await grade([['leak', 'index']], { memory })).toMatchObject({ kinds, notes: { length: notes } }),
);

test('a check that cannot be made costs nothing, and is told', async () => {
  expect(await grade([['index old']])).toEqual({
    kinds: [''],
    notes: [expect.stringContaining('gcc 12')],
    checkedRuns: [],
  });
  expect(await grade([['slow']])).toMatchObject({ kinds: [''], notes: [expect.stringContaining('cut short')] });
});
