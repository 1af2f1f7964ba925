import { has, isEqual } from '../evaluate.js';
import { codeOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const missingKey: Finder = ({ crash, outline }) => {
  if (crash?.mishap.is !== 'key') return undefined;
  const { moment } = crash;
  const stored = outline.on(moment, 'assign').flatMap(({ target, operator }) => (operator ? [] : target));
  for (const { of, index } of outline.on(moment, 'index').filter(({ node }) => !stored.includes(node))) {
    const [table, key] = [moment.before.valueOf(of), operandOf(index, moment.before)];
    const keys = has(table, '$map') ? table.$map.map(([other]) => other) : undefined;
    if (keys && key.value !== undefined && !keys.some((other) => isEqual(other, key.value)))
      return { cause: { kind: 'missing-key', of: codeOf(of), key, keys }, at: moment };
  }
  return undefined;
};
