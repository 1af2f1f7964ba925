import { expect, test } from 'vitest';
import { assignmentOf } from '../../testing/in-memory.js';
import { trivialPasses } from './trivial.js';

const calls = (results) => Object.entries(results).map(([call, returns]) => ({ call, returns }));
const opening = { transcript: 'N? ', ending: 'waits' };

test.each([
  [calls({ 'odd(1)': true, 'odd(3)': true }), ['A function that ignores its input passes all 2 cases of odd.']],
  [calls({ 'abs(1)': 1, 'abs(3)': 3 }), ['A function that only returns its argument passes all 2 cases of abs.']],
  [[opening], [expect.stringContaining('fixed text, whatever its input, passes the one case of the whole program')]],
  [[opening, { transcript: 'N? <<1>>\nodd\n' }, { transcript: 'N? <<3>>\nodd\n' }], [expect.stringContaining('all 3')]],
  [[opening, { transcript: 'N? <<1>>\nodd\n' }, { transcript: 'N? <<2>>\neven\n' }], []],
  [[{ transcript: 'N? <<1>>\n' }, { transcript: 'N? <<x>>\nN? <<1>>\n' }], []],
  [[...calls({ 'odd(1)': true }), { call: 'odd(null)', raises: 'TypeError' }], []],
  [calls({ 'odd(1)': true, 'half(2)': 1, 'half(4)': 2 }), []],
  [[{ transcript: 'Hello\n' }, ...calls({ 'answer()': 42 })], []],
])('cases that need no real program are told from those that do (%#)', (cases, warnings) => {
  expect(trivialPasses(assignmentOf([{ cases }]))).toEqual(warnings);
});
