import type { Value } from '../../model/value.js';
import type { TreeNode } from '../../source/tree.js';
import { asNumber, numberOf } from '../evaluate.js';
import { lastSetting, type Moment } from '../moments.js';
import type { Outline } from '../outline.js';
import { operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const familyOf = (value: Value): string =>
  numberOf(value) !== undefined || typeof value === 'boolean'
    ? 'number'
    : typeof value !== 'object' || value === null || Array.isArray(value)
      ? Object.prototype.toString.call(value)
      : String(Object.keys(value)[0]);

/** The two sides of each operator on a line. */
export const operationsAt = (
  moment: Moment,
  outline: Outline,
): { operator: string; left: TreeNode | undefined; right: TreeNode | undefined; node: TreeNode }[] => [
  ...outline.on(moment, 'binary'),
  ...outline
    .on(moment, 'assign')
    .flatMap(({ operator, target, value, node }) => (operator ? { operator, left: target, right: value, node } : [])),
];

/** The number that the whole sum around an operation would come to, if that operation gave this value. */
export function sumWith(node: TreeNode, value: Value, { before }: Moment, outline: Outline): number | undefined {
  const sums = [node, ...outline.around(node, 'binary').map((part) => part.node)];
  const values = sums.map((sum) => numberOf(before.supposing([node], value).valueOf(sum)));
  return values.findLast((number) => number !== undefined);
}

export const mixedTypes: Finder = ({ crash, outline }) => {
  if (crash?.mishap.is !== 'operands') return undefined;
  const { moment, mishap } = crash;
  for (const { operator, ...sides } of operationsAt(moment, outline)) {
    const [left, right] = [operandOf(sides.left, moment.before), operandOf(sides.right, moment.before)];
    if (operator !== mishap.operator || left.value === undefined || right.value === undefined) continue;
    const isAlike = familyOf(left.value) === familyOf(right.value);
    if (isAlike && (familyOf(left.value) === 'number' || !'-*//%**'.includes(operator))) continue;
    const isTyped = [sides.left, sides.right].some((side) => {
      const call = outline.as(lastSetting(outline.nameOf(side), moment, outline)?.assign.value, 'call');
      // A name that was typed cannot be converted.
      return call && outline.language.inputs.includes(call.name) && asNumber(moment.before.valueOf(side)) !== undefined;
    });
    return { cause: { kind: 'mixed-types', operator, left, right, isTyped }, at: moment };
  }
  return undefined;
};
