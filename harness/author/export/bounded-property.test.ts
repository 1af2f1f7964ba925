import { expect, test } from 'vitest';
import { compileProperty } from '../../core/judge/holds.js';
import { bounded } from './bounded-property.js';

test('an expression that counts its steps gives what it gave', () => {
  const test =
    'value.map((n) => ({ n })).every((a) => [1].some((b) => a.n > b)) && (() => { for (const a of value) for (;;) return a; })()';
  expect(compileProperty(bounded(test))([2, 3])).toBe(2);
});

test('one that never ends is stopped', () => {
  expect(() => compileProperty(bounded('(() => { while (true); })()', 100))()).toThrow(EvalError);
});
