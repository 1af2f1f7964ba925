import { expect, test } from 'vitest';
import { createScript } from '../../core/model/assignment.js';
import { asksForNoise } from './expected.js';
import { allowingNoise, isRoundedOtherwise, nudged } from './rounding.js';

test.each([
  [{ returns: 'about 0.30000000000000004' }, true],
  [{ returns: [0.1 + 0.2 - 0.3] }, true],
  [{ filesAfter: { out: { text: ['1420998.4999999998'] } } }, true],
  [{ turns: [{ prints: ['0.3333333333333333'] }] }, true],
  [{ turns: [{ prints: ['0.3333333333333333'] }], tokens: { relative: 1e-6 } }, false],
  [{ turns: [{ prints: ['340282346638528859811704183484516925440.000000', { near: 0, within: 1e-13 }] }] }, false],
  [{ returns: 1 / 3 }, false],
])('whether %j asks for noise: %s', (keys, asks) => {
  expect(asksForNoise(createScript(keys))).toBe(asks);
});

test('noise is taken off, and nine digits count', () => {
  expect([142099.84999999998, 0.1 + 0.2 - 0.3].map(allowingNoise)).toEqual([
    { near: 142099.85, within: 1e-4 },
    { near: 0, within: 1e-12 },
  ]);
});

test('a nudge moves the fractions, or else the greatest number, and leaves a count whole', () => {
  expect(nudged([['2', '0.5 x1.5']], true)).toEqual([[['2', '0.4999999999995 x1.5']], [['2', '0.5000000000005 x1.5']]]);
  expect(nudged([2, 1000], true).map(([count, sum]) => [count, Math.sign(sum - 1000)])).toEqual([
    [2, -1],
    [2, 1],
  ]);
  expect(nudged([2, 1000], false)).toEqual([]);
});

test.each([
  ['Tip: $1.51', 'Tip: $1.52', true],
  ['[1.5]', '[1.49]', true],
  ['Tip: $1.51', 'Tip: $1.00', false],
  ['3 of 1.5', '4 of 1.5', false],
  ['Rate: 0.1', 'Rate: 0.2', false],
])('whether %s and %s are two roundings: %s', (answer, other, are) => {
  expect(isRoundedOtherwise(answer, other, [0.1, 0.2])).toBe(are);
});
