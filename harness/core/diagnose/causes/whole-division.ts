/** A division dropped its remainder, where the right answer has a fraction or is made from one. */
import { isWhole, numberOf } from '../evaluate.js';
import { ranIn } from '../moments.js';
import { codeOf } from '../quote.js';
import type { Finder } from './finder.js';
import { operationsAt } from './mixed-types.js';

/** Printed numbers are rounded. */
const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 0.051;

export const wholeDivision: Finder = ({ wrong, recent, outline }) => {
  const [expected, actual] = [numberOf(wrong?.expected), numberOf(wrong?.actual)];
  if (expected === undefined || actual === undefined) return undefined;
  for (const moment of ranIn(recent).toReversed())
    for (const { operator, node, ...sides } of operationsAt(moment, outline)) {
      const [left, right] = [moment.before.valueOf(sides.left), moment.before.valueOf(sides.right)];
      if (!['//', 'div'].includes(operator) || !isWhole(left) || !isWhole(right) || !right || left % right === 0)
        continue;
      const [exact, whole] = [left / right, (operator === '//' ? Math.floor : Math.trunc)(left / right)];
      // The quotient may since have been added to, or multiplied. One that is 0 wipes out a product.
      const explains =
        isNear(actual - whole + exact, expected) ||
        (whole === 0
          ? actual === 0 || outline.as(node.parent, 'binary')?.operator === '*'
          : isNear((actual / whole) * exact, expected));
      if (explains) return { cause: { kind: 'whole-division', code: codeOf(node), left, right }, at: moment };
    }
  return undefined;
};
