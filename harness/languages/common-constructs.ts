/** The nodes that every language's grammar names alike. */
import type { Construct } from '../core/source/constructs.js';
import { partsOf, type TreeNode } from '../core/source/tree.js';

export function commonConstructOf(node: TreeNode): Construct | undefined {
  const parts = partsOf(node);
  switch (node.kind) {
    case 'true':
    case 'false':
      return { is: 'literal', value: node.kind === 'true' };
    case 'parenthesized_expression':
      return { is: 'group', inner: parts[0] };
    case 'expression_statement':
      return { is: 'statement', value: parts[0] };
    case 'block':
    case 'statement_block':
    case 'compound_statement':
      return { is: 'block', statements: parts };
    case 'return_statement':
      return { is: 'return', value: parts[0] };
    case 'break_statement':
      return { is: 'break' };
    case 'continue_statement':
      return { is: 'continue' };
    default:
      return undefined;
  }
}
