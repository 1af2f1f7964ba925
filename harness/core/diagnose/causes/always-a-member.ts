/** A loop asks whether its item is in the very collection that it took it from. */
import { codeOf } from '../quote.js';
import type { Finder } from './finder.js';

export const alwaysAMember: Finder = ({ choices, outline, crash }) => {
  for (const { test, moment, outcome } of crash ? [] : choices) {
    const part = outline.as(test.condition, 'binary');
    const [item, of] = [outline.nameOf(part?.left), outline.nameOf(part?.right)];
    if (!part?.operator.endsWith('in') || !item || !of) continue;
    const loop = outline
      .around(test.node, 'loop')
      .find(({ target, over }) => outline.nameOf(target) === item && outline.nameOf(over) === of);
    const isConstant = choices.every((other) => other.test !== test || other.outcome === (part.operator === 'in'));
    if (loop && isConstant)
      return { cause: { kind: 'always-a-member', code: codeOf(part.node), item, of, outcome }, at: moment };
  }
  return undefined;
};
