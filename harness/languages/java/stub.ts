import type { Stub } from '../../core/source/syntax.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../../core/source/tree.js';

const isFinal = (member: TreeNode): boolean =>
  member.kind === 'field_declaration' && nodesIn(member).some(({ kind }) => kind === 'final');

export const stub: Stub = (definition, body) => {
  const type = fieldOf(definition, 'type');
  // A constructor that leaves a final field unset compiles only if it throws.
  const mayEnd = type ? type.kind === 'void_type' : !partsOf(definition.parent).some(isFinal);
  return [
    ...partsOf(body).flatMap(({ kind, text }) => (kind === 'explicit_constructor_invocation' ? text : [])),
    '// Write this.',
    ...(mayEnd ? [] : ['throw new UnsupportedOperationException("Not written yet");']),
  ];
};
