/** Shows the hook the numbers in `Math.floor(Math.random() * n + a) + b`, so that it can tell the range of a draw. */
import type { AnyNode } from 'acorn';
import { type Edits, probe } from './edits.js';

const roundings: Record<string, string> = { floor: 'floor', trunc: 'floor', ceil: 'ceil', round: 'round' };

/** The name of the function of Math that this calls. */
function mathCall(node: AnyNode | undefined): string | undefined {
  if (node?.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const { object, property } = node.callee;
  return object.type === 'Identifier' && object.name === 'Math' && property.type === 'Identifier'
    ? property.name
    : undefined;
}

/** If `node` adds to `term`, or takes from it: how much. */
function addend(node: AnyNode | undefined, term: AnyNode): AnyNode | undefined {
  if (node?.type !== 'BinaryExpression') return undefined;
  if (node.left === term && (node.operator === '+' || node.operator === '-')) return node.right;
  return node.operator === '+' ? node.left : undefined;
}

const placeKeys = ['start', 'end', 'loc'];
const shapeOf = (node: AnyNode): string =>
  JSON.stringify(node, (key, value) => (placeKeys.includes(key) || typeof value === 'bigint' ? undefined : value));

/** Whether `part` is the same expression as `whole`, or as something in it. */
const holds = (whole: AnyNode, part: AnyNode): boolean => shapeOf(whole).includes(shapeOf(part));

/** `path` leads from the top of the file down to a node. */
export function probeDraw(path: AnyNode[], edits: Edits): void {
  if (mathCall(path.at(-1)) !== 'random') return;
  const [draw, product, ...outer] = path.toReversed();
  if (product?.type !== 'BinaryExpression' || product.operator !== '*' || product.left !== draw) return;
  const [sum = product] = outer[0] && addend(outer[0], product) ? outer.splice(0, 1) : [];
  const [rounding, next] = outer;
  const name = mathCall(rounding) ?? '';
  // Before a remainder, the factor is not the number of outcomes.
  if (!rounding || !Object.hasOwn(roundings, name) || (next?.type === 'BinaryExpression' && next.operator === '%'))
    return;

  const shift = addend(next, rounding);
  // In `total + Math.floor(…)`, the total is no part of the draw. A bound is a number, or also stands in the factor.
  if (next && shift && (shift.type === 'Literal' || holds(product.right, shift)))
    edits.wrap(next, `${probe}.shifted(0,`, ')');
  edits.wrap(sum, `${probe}.rounded("${roundings[name]}",`, ')');
  edits.wrap(product.right, `${probe}.scaled(0,(`, '))');
}
