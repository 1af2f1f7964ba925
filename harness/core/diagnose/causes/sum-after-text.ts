/** In `"Sum: " + a + b`, a has become text by the time that b is added. */
import { numbersIn, valueOfNumber } from '../../compare/screen.js';
import { numeralOf } from '../../model/value.js';
import type { TreeNode } from '../../source/tree.js';
import { numberOf } from '../evaluate.js';
import { ranIn } from '../moments.js';
import type { Outline } from '../outline.js';
import { operandOf } from '../quote.js';
import type { Finder } from './finder.js';

/** What a row of `+` adds up, from left to right. */
function termsOf(node: TreeNode | undefined, outline: Outline): (TreeNode | undefined)[] {
  const sum = outline.as(node, 'binary');
  return sum?.operator === '+' && sum.node === node ? [...termsOf(sum.left, outline), sum.right] : [node];
}

export const sumAfterText: Finder = ({ finding, wrong, moments, outline }) => {
  const { expected, actual } = finding.kind === 'output' ? finding : (wrong ?? {});
  if (typeof expected !== 'string' || typeof actual !== 'string') return undefined;
  const due = numbersIn(expected).map(([number]) => valueOfNumber(number));
  for (const moment of ranIn(moments))
    for (const { node } of outline.on(moment, 'binary')) {
      const all = termsOf(node, outline).map((term) => operandOf(term, moment.before));
      const start = all.findLastIndex(({ value }) => numberOf(value) === undefined) + 1;
      const terms = all.slice(start);
      if (terms.length < 2 || !all.some(({ value }) => typeof value === 'string')) continue;
      const joined = terms.map(({ value = null }) => numeralOf(value)).join('');
      const sum = terms.reduce((total, { value }) => total + (numberOf(value) ?? 0), 0);
      if (actual.includes(joined) && !expected.includes(joined) && due.some((number) => Math.abs(number - sum) < 1e-9))
        return { cause: { kind: 'sum-after-text', terms }, at: moment };
    }
  return undefined;
};
