import type { Stub } from '../../core/source/syntax.js';
import { fieldOf, partsOf } from '../../core/source/tree.js';

/** A derived class's constructor must call the other one, and TypeScript demands the value that a head declares. */
export const stub: Stub = (definition, body) => {
  const isVoid = /^:\s*(void|Promise<void>)$/.test(fieldOf(definition, 'return_type')?.text ?? ': void');
  return [
    ...partsOf(body).flatMap((part) => (fieldOf(partsOf(part)[0], 'function')?.kind === 'super' ? part.text : [])),
    '// Write this.',
    ...(isVoid ? [] : ["throw new Error('Not written yet');"]),
  ];
};
