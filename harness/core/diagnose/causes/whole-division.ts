/** A division dropped its remainder, where the right answer has a fraction or is made from one. */
import type { TreeNode } from '../../source/tree.js';
import { ownValue } from '../../support/lists.js';
import { isWhole, numberOf } from '../evaluate.js';
import { type Moment, ranIn } from '../moments.js';
import type { Outline } from '../outline.js';
import { codeOf } from '../quote.js';
import { wrongNumber } from '../scene.js';
import type { Finder } from './finder.js';
import { operationsAt, sumWith } from './mixed-types.js';

/** Printed numbers are rounded. */
const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 0.051;

const roundings = { floor: Math.floor, trunc: Math.trunc, int: Math.trunc, parseInt: Math.trunc };

export const wholeDivision: Finder = (scene) => {
  const { recent, outline } = scene;
  const { expected, actual } = wrongNumber(scene) ?? {};
  if (expected === undefined || actual === undefined) return undefined;
  for (const moment of ranIn(recent).toReversed())
    for (const operation of operationsAt(moment, outline)) {
      const values = [moment.before.valueOf(operation.left), moment.before.valueOf(operation.right)];
      const [left, right] = values.map(numberOf);
      const { node, round } = roundingOf(operation, values.every(isWhole), outline) ?? {};
      if (!node || !round || !left || !right || left % right === 0) continue;
      const [exact, whole] = [left / right, round(left / right)];
      const isFactor = outline.around(node, 'binary').some(({ operator }) => operator === '*');
      // A quotient that is meant to be whole, such as a middle index, may fit a whole result by chance.
      const mayBeScaled = isFactor || !isWhole(expected) || isMultipliedLater(node, moment, outline);
      // The quotient may since have been added to, or multiplied. One that is 0 wipes out a product.
      const explains =
        isNear(actual - whole + exact, expected) ||
        isNear(sumWith(node, exact, moment, outline) ?? Number.NaN, expected) ||
        (mayBeScaled && (whole === 0 ? actual === 0 || isFactor : isNear((actual / whole) * exact, expected)));
      if (explains) return { cause: { kind: 'whole-division', code: codeOf(node), left, right }, at: moment };
    }
  return undefined;
};

/** The expression that drops a division's fraction, be it the division itself or a call around it, and how it rounds. */
function roundingOf(
  { operator, node }: { operator: string; node: TreeNode },
  isOfWholes: boolean,
  outline: Outline,
): { node: TreeNode; round(quotient: number): number } | undefined {
  if (operator === '//') return { node, round: Math.floor };
  if (operator === 'div' && isOfWholes) return { node, round: Math.trunc };
  const [call] = operator === '/' || operator === 'div' ? outline.around(node, 'call') : [];
  const round = call && outline.read(call.args[0])?.node === node && ownValue(roundings, call.name);
  return round ? { node: call.node, round } : undefined;
}

function isMultipliedLater(node: TreeNode, moment: Moment, outline: Outline): boolean {
  const name = outline.nameOf(outline.around(node, 'assign')[0]?.target) ?? '';
  return outline
    .readsOf(name, outline.scopeAt(moment))
    .some((read) => outline.around(read, 'binary', 'assign').some(({ operator }) => operator === '*'));
}
