/** `answer == 'y' or 'Y'`: the right side of the `or` stands alone, and is true whatever `answer` is. */
import { codeOf } from '../quote.js';
import type { Finder } from './finder.js';

export const alwaysTrue: Finder = ({ choices, outline }) => {
  for (const { test, moment, outcome } of choices) {
    const either = outline.as(test.condition, 'binary');
    const alone = either?.operator === 'or' ? outline.as(either.right, 'literal') : undefined;
    if (outcome && either && alone?.value && moment.before.valueOf(either.left) !== true)
      return { cause: { kind: 'always-true', code: codeOf(either.node), alone: codeOf(alone.node) }, at: moment };
  }
  return undefined;
};
