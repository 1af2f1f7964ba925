/** `==` was false only because of the types: '5' and 5, or [] and (). */
import type { Value } from '../../model/value.js';
import { isEqual, itemsOf, numberOf } from '../evaluate.js';
import { operandOf } from '../quote.js';
import type { Finder } from './finder.js';

const looksLike = (a: Value, b: Value): boolean =>
  typeof a === 'string'
    ? a.trim() !== '' && Number(a) === numberOf(b)
    : Array.isArray(a) && typeof b !== 'string' && !Array.isArray(b) && isEqual(a, itemsOf(b));

export const neverEqual: Finder = ({ choices, outline }) => {
  const comparisons = choices.flatMap(({ moment, test, outcome }) =>
    outline
      .inside(test.condition, 'binary')
      .filter(({ operator }) => operator === '==' || operator === '!=')
      .map(({ operator, left, right }) => ({
        moment,
        isUnequal: outcome === (operator === '!='),
        left: operandOf(left, moment.before),
        right: operandOf(right, moment.before),
      })),
  );
  for (const { moment, isUnequal, left, right } of comparisons) {
    const [a, b] = [left.value, right.value];
    if (!isUnequal || a === undefined || b === undefined || !(looksLike(a, b) || looksLike(b, a))) continue;
    // The code may test for each type in turn.
    const isCaught = comparisons.some(
      (other) => other.left.code === left.code && isEqual(other.left.value, other.right.value),
    );
    if (!isCaught) return { cause: { kind: 'never-equal', left, right }, at: moment };
  }
  return undefined;
};
