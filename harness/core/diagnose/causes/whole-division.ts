/** A division dropped its remainder, where the right answer has a fraction or is made from one. */
import { isWhole, numberOf } from '../evaluate.js';
import { ranIn } from '../moments.js';
import { codeOf } from '../quote.js';
import { wrongNumber } from '../scene.js';
import type { Finder } from './finder.js';
import { operationsAt, sumWith } from './mixed-types.js';

/** Printed numbers are rounded. */
const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 0.051;

export const wholeDivision: Finder = (scene) => {
  const { recent, outline } = scene;
  const { expected, actual } = wrongNumber(scene) ?? {};
  if (expected === undefined || actual === undefined) return undefined;
  for (const moment of ranIn(recent).toReversed())
    for (const { operator, node, ...sides } of operationsAt(moment, outline)) {
      const values = [moment.before.valueOf(sides.left), moment.before.valueOf(sides.right)];
      const [left, right] = values.map(numberOf);
      const drops = operator === '//' || (operator === 'div' && values.every(isWhole));
      if (!drops || !left || !right || left % right === 0) continue;
      const [exact, whole] = [left / right, (operator === '//' ? Math.floor : Math.trunc)(left / right)];
      // The quotient may since have been added to, or multiplied. One that is 0 wipes out a product.
      const explains =
        isNear(actual - whole + exact, expected) ||
        isNear(sumWith(node, exact, moment, outline) ?? Number.NaN, expected) ||
        (whole === 0
          ? actual === 0 || outline.as(node.parent, 'binary')?.operator === '*'
          : isNear((actual / whole) * exact, expected));
      if (explains) return { cause: { kind: 'whole-division', code: codeOf(node), left, right }, at: moment };
    }
  return undefined;
};
