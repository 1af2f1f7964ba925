import type { Construct, Constructs } from '../../core/source/constructs.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../../core/source/tree.js';
import { braceConstructOf, isBraceStatement } from '../brace-constructs.js';

function constructOf(node: TreeNode): Construct | undefined {
  const field = (name: string): TreeNode | undefined => fieldOf(node, name);
  switch (node.kind) {
    case 'identifier':
      return node.field === 'function' ? undefined : { is: 'name', name: node.text };
    case 'number_literal':
      return /^-?[\d.]+[fl]?$/i.test(node.text) ? { is: 'literal', value: Number.parseFloat(node.text) } : undefined;
    case 'condition_clause':
      return { is: 'group', inner: field('value') };
    case 'pointer_expression':
      return { is: 'unary', operator: field('operator')?.text ?? '', operand: field('argument') };
    case 'subscript_expression':
      return { is: 'index', of: field('argument'), index: field('index') ?? partsOf(field('indices'))[0] };
    case 'field_expression':
      return { is: 'member', of: field('argument'), name: field('field')?.text ?? '' };
    case 'call_expression': {
      const name = nodesIn(field('function') ?? node).at(-1)?.text ?? '';
      return { is: 'call', name, of: fieldOf(field('function'), 'argument'), args: partsOf(field('arguments')) };
    }
    case 'init_declarator':
      return { is: 'assign', target: field('declarator'), value: field('value') };
    case 'for_range_loop':
      return { is: 'loop', target: field('declarator'), over: field('right'), body: field('body') };
    case 'function_definition': {
      const list = nodesIn(field('declarator') ?? node).find(({ kind }) => kind === 'parameter_list');
      const nameIn = (part: TreeNode): TreeNode => nodesIn(part).find(({ kind }) => kind === 'identifier') ?? part;
      return { is: 'function', parameters: partsOf(list).map(nameIn) };
    }
    default:
      return braceConstructOf(node, 'div');
  }
}

/** The grammar of C++ extends this one. */
export const constructs: Constructs = {
  constructOf,
  isStatement: (node) => isBraceStatement(node) || (node.kind === 'declaration' && node.field !== 'initializer'),
  givesNothing: [],
  onlyGives: [],
  inputs: [],
};
