import { expect, test } from 'vitest';
import { ratios, tableOf } from './table.js';

test('a ratio is taken round by round, and one with nothing to compare is left out', () => {
  const figures = [
    { name: 'share', values: ratios([1, 9, 4], [10, 10, 20]), goal: 'low' },
    { name: 'absent', values: ratios([1]) },
  ];
  expect(tableOf(figures).split('\n').slice(2)).toEqual(['| share  | 0.200  | 0.100 to 0.900 | 3      | low  |', '']);
});
