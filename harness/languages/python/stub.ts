import type { Stub } from '../../core/source/syntax.js';
import { partsOf } from '../../core/source/tree.js';

/** The docstring stays, since it says what is to be written. */
export const stub: Stub = (_, body) => {
  const [first] = partsOf(body);
  const isDocstring = first?.kind === 'expression_statement' && partsOf(first).every(({ kind }) => kind === 'string');
  return [...(isDocstring ? [first.text] : []), 'pass  # Write this.'];
};
