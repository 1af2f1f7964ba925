import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folded } from './fold.js';

const stepsAt = (lines) => lines.map((line, index) => ({ kind: 'line', file: 'a', line, call: 1, index }));
const loop = (head, passes, body) => [...Array.from({ length: passes }, () => [head, ...body]).flat(), head];
const outline = (steps) => steps.map(({ line, gap }) => (gap ? `(${gap.passes}) ${line}` : line)).join(' ');

test('a short loop is whole, and a long one keeps its first and its last passes', () => {
  expect(folded(stepsAt(loop(1, 12, [2])), 100)).toHaveLength(25);
  expect(outline(folded(stepsAt([1, ...loop(2, 50, [3]), 4]), 100))).toBe('1 2 3 2 3 2 3 2 3 (43) 2 3 2 3 2 3 2 4');
});

test('an inner loop is folded in each pass that is kept', () => {
  const inner = '2 3 2 3 (17) 2 3 2';
  expect(outline(folded(stepsAt(loop(1, 20, loop(2, 20, [3]))), 30))).toBe(`1 ${inner} 1 ${inner} (17) 1 ${inner} 1`);
});

test('whatever the steps, the first and the last are kept, and each gap counts just what is missing', () => {
  const lines = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 300, size: 'max' });
  const holds = (all, most) => {
    const kept = folded(stepsAt(all), most);
    expect(kept.length).toBeLessThanOrEqual(most);
    expect([kept[0].index, kept.at(-1).index]).toEqual([0, all.length - 1]);
    const missing = kept.map(({ index }, at) => index - (kept[at - 1]?.index ?? -1) - 1);
    expect(kept.map(({ gap }) => gap?.steps ?? 0)).toEqual(missing);
  };
  fc.assert(fc.property(lines, fc.integer({ min: 3, max: 80 }), holds), { seed: 1 });
});
