import { numberOf } from '../evaluate.js';
import { codeOf } from '../quote.js';
import type { Finder } from './finder.js';
import { operationsAt } from './mixed-types.js';

export const zeroDivisor: Finder = ({ crash, outline }) => {
  if (crash?.mishap.is !== 'zero-divisor') return undefined;
  const { moment } = crash;
  const division = operationsAt(moment, outline).find(
    ({ operator, right }) => ['/', '//', 'div', '%'].includes(operator) && numberOf(moment.before.valueOf(right)) === 0,
  );
  return division && { cause: { kind: 'zero-divisor', divisor: codeOf(division.right) }, at: moment };
};
