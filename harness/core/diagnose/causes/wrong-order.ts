import { fits } from '../../compare/values.js';
import { isEqual, itemsOf, orderings } from '../evaluate.js';
import { ranIn } from '../moments.js';
import type { Finder } from './finder.js';

const sets = ['set', 'Set', 'HashSet'];
const sorts = ['sort', 'sorted', 'toSorted'];

export const wrongOrder: Finder = ({ wrong, recent, choices, outline, source }) => {
  const [expected, actual] = [itemsOf(wrong?.expected), itemsOf(wrong?.actual)];
  if (!expected || !actual || isEqual(expected, actual) || !fits({ $set: expected }, { $set: actual }, 1))
    return undefined;
  const isReversed = isEqual(expected, actual.toReversed());
  // JavaScript's sets keep their order.
  const names = [...sorts, ...(source.language.constructs?.keepsOrderInSets ? [] : sets)];
  const orders = (call: { name: string }): boolean => names.includes(call.name) && !outline.definitionOf(call.name);
  const at = ranIn(recent).findLast((moment) => outline.on(moment, 'call').some(orders));
  const by = at && (sets.includes(outline.on(at, 'call').find(orders)?.name ?? '') ? 'set' : 'sort');
  const compares = choices.findLast(
    ({ test }) =>
      outline.around(test.node, 'loop')[0] &&
      Object.hasOwn(orderings, outline.as(test.condition, 'binary')?.operator ?? ''),
  );
  return { cause: { kind: 'wrong-order', isReversed, by }, at, near: compares?.moment };
};
