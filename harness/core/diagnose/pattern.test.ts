import { expect, test } from 'vitest';
import { assignmentOf, gradeInMemory } from '../../testing/in-memory.js';
import { casesOf } from '../../testing/programs.js';
import { renderResult } from '../report/index.js';

/** Each list must give its length. */
function grade(f, lists) {
  const cases = lists.map((list) => ({ call: `f(${JSON.stringify(list)})`, returns: list.length ?? list }));
  return gradeInMemory(assignmentOf([{ cases }]), () => ({ f }), 'def f(items):\n    return count(items)\n');
}

const firstMessage = async (f, lists) =>
  casesOf(await grade(f, lists)).find(({ status }) => status === 'failed').message;

test.each([
  ['an empty input', (items) => items.length || 7, [[], [1], [1, 2]], /fails only on an empty input/],
  ['0', (n) => n || 7, [0, 1, 2], /fails only on an input of 0/],
  [
    'ties',
    (items) => new Set(items).size * (new Set(items).size < items.length ? 7 : 1),
    [[1], [1, 2], [3, 3], [4, 4, 5]],
    /two equal/,
  ],
  ['a negative number', (n) => Math.abs(n), [1, 2, -3, -4], /negative/],
  ['a result that is 1 too high', (items) => items.length + 1, [[1], [1, 2]], /1 too high/],
])('failures are told what they share: %s', async (_, f, lists, said) => {
  expect(await firstMessage(f, lists)).toMatch(said);
});

test('nothing is said to be shared where fewer than two runs pass', async () => {
  expect(await firstMessage((items) => items.length || 7, [[], [1]])).toBe('f returns 7, but it must return 0.');
});

test('a report leads with the smallest case that fails', async () => {
  const result = await grade(() => 7, [[1, 2, 3], [4], [5, 6]]);
  expect(/run +(f\(.*\))/.exec(renderResult(result, 'text'))[1]).toBe('f([4])');
});
