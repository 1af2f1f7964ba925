/** A function returns a wrong value, and never looks at one of its arguments. */
import { operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const unusedParameter: Finder = ({ exit, outline }) => {
  const [start] = exit?.ofCall ?? [];
  if (!exit?.function || start?.kind !== 'call') return undefined;
  const scope = outline.scopeAt(exit);
  const unused = outline
    .as(scope, 'function')
    ?.parameters.find(
      ({ text }) =>
        !['self', 'cls'].includes(text) && !text.startsWith('_') && outline.readsOf(text, scope).length === 0,
    );
  return (
    unused && {
      cause: { kind: 'unused-parameter', function: exit.function, parameter: operandOf(unused, start.after) },
    }
  );
};
