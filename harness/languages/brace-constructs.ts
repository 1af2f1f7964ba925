/** The nodes that the grammars of C, Java and JavaScript have in common. */
import type { Construct } from '../core/source/constructs.js';
import { fieldOf, partsOf, type TreeNode } from '../core/source/tree.js';
import { ownValue } from '../core/support/lists.js';
import { commonConstructOf } from './common-constructs.js';

const operators: Record<string, string> = { '&&': 'and', '||': 'or', '!': 'not', '===': '==', '!==': '!=' };

/** `division` is what the language's `/` does. */
export function braceConstructOf(node: TreeNode, division: '/' | 'div'): Construct | undefined {
  const field = (name: string): TreeNode | undefined => fieldOf(node, name);
  const parts = partsOf(node);
  const spelt = (operator = ''): string => (operator === '/' ? division : (ownValue(operators, operator) ?? operator));
  switch (node.kind) {
    case 'string':
    case 'string_literal':
      return node.isNamed && parts.every(({ kind }) => kind === 'string_fragment')
        ? { is: 'literal', value: node.text.slice(1, -1) }
        : undefined;
    case 'binary_expression':
      return { is: 'binary', operator: spelt(field('operator')?.text), left: field('left'), right: field('right') };
    case 'unary_expression':
      return { is: 'unary', operator: spelt(field('operator')?.text), operand: parts[0] };
    case 'assignment_expression':
    case 'augmented_assignment_expression': {
      const operator = spelt(field('operator')?.text.slice(0, -1)) || undefined;
      return { is: 'assign', target: field('left'), operator, value: field('right') };
    }
    case 'update_expression':
      return { is: 'assign', target: parts[0], operator: node.children.some(({ kind }) => kind === '++') ? '+' : '-' };
    case 'variable_declarator':
      return { is: 'assign', target: field('name'), value: field('value') };
    case 'if_statement': {
      const other = field('alternative');
      const otherwise = other?.kind === 'else_clause' ? partsOf(other)[0] : other;
      return { is: 'if', condition: partsOf(field('condition'))[0], body: field('consequence'), otherwise };
    }
    case 'for_statement':
    case 'while_statement':
    case 'do_statement':
      return { is: 'loop', condition: field('condition'), body: field('body') };
    case 'lambda_expression':
      return { is: 'closure' };
    default:
      return commonConstructOf(node);
  }
}

export const isBraceStatement = ({ kind, parent }: TreeNode): boolean =>
  /_statement$|_declaration$/.test(kind) && !(parent?.kind === 'for_statement' && kind.endsWith('_declaration'));
