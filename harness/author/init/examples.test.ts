import { expect, test } from 'vitest';
import { sessionExamples, statedExamples } from './call-examples.js';
import { sampleRunsIn } from './sample-runs.js';

test.each([
  ['`half(4)` returns `2`.', 'half(4)', '2'],
  ['- half(4) → 2, and that is all', 'half(4)', '2'],
  ['| `half([1, 2], "a)")` | `[0.5, 1]` |', 'half([1, 2], "a)")', '[0.5, 1]'],
  ['print(half(-3))  # -1.5', 'half(-3)', '-1.5'],
  ['Calc.half(4); // => 2', 'Calc.half(4)', '2'],
  [" * assert half('ab') == 'a'", "half('ab')", "'a'"],
  ['**half(4)** should return **true**.', 'half(4)', 'true'],
])('%s is an example', (line, call, shows) => {
  expect(statedExamples('h', [line], ['half'])).toEqual([{ file: 'h', line: 1, statements: [call], shows }]);
});

test.each([
  '`half(n)` returns `2`',
  'You need not handle half(-1).',
  'half(0) is left to you',
  'half(8) = 2 * 2',
  '1 + half(4) == 3',
  'twice(half(4)) returns 4',
  '`half(8)` is `half(4) + 2`',
  'behalf(4) returns 2',
])('%s is none', (line) => {
  expect(statedExamples('h', [line], ['half'])).toEqual([]);
});

test('a result may stand in a comment below the call', () => {
  expect(statedExamples('h', ['half(4);', '// should return II'], ['half'])[0].shows).toBe('II');
});

test('an assignment that prints, and then its variable, are one example', () => {
  const [only, other] = sessionExamples('f', '>>> a = count("#")  # why\n1\n>>> a\n2', []);
  expect([only.statements, only.shows, other]).toEqual([['count("#")'], '1\n2', undefined]);
});

test('an exception can be stated', () => {
  expect(statedExamples('h', ['`half("a")` raises a `TypeError`'], ['half'])[0].raises).toBe('TypeError');
});

test('a session in a comment keeps the statements that an example needs', () => {
  const comment = `/**
 * >>> from lab import grow
 * >>> xs = [1]
 * >>> unused = 2
 * >>> grow(xs)
 * >>> xs
 * [1, 1]
 * >>> slow() # doctest: +SKIP
 * 1
 * >>> show()
 * a
 * <BLANKLINE>
 * b
 *
 * Prose.
 */`;
  expect(sessionExamples('f', comment, ['lab']).map(({ statements, shows }) => [statements, shows])).toEqual([
    [['xs = [1]', 'grow(xs)', 'xs'], '[1, 1]'],
    [['show()'], 'a\n\nb'],
  ]);
});

test.each([
  [
    '```\n$ cc a.c\n$ ./a.out "x y" 2\nhi\n$ ./a.out < 1.in\nho\n$\n```',
    [
      { line: 4, text: 'hi\n', args: ['x y', '2'] },
      { line: 6, text: 'ho\n', args: undefined },
    ],
  ],
  ['Example:\n\n<pre>\nN &lt; 3? <b>2</b>\n</pre>', [{ line: 4, text: 'N < 3? 2\n', isAnnounced: true }]],
  ['```\n\n    $ python a.py\n    hi\n```', [{ line: 4, text: 'hi\n' }]],
  ['```\nInput:\n1\n\nOutput:\n2\n```', [{ stdin: '1\n', text: '2\n' }]],
  ['```python\nprint(1)\n```\n\n```\n>>> f()\n1\n```', []],
])('the runs in %j are found', (handout, runs) => {
  expect(sampleRunsIn(handout)).toMatchObject(runs);
});
