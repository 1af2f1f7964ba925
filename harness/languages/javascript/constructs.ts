import type { Construct, Constructs } from '../../core/source/constructs.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../../core/source/tree.js';
import { braceConstructOf, isBraceStatement } from '../brace-constructs.js';

function constructOf(node: TreeNode): Construct | undefined {
  const field = (name: string): TreeNode | undefined => fieldOf(node, name);
  switch (node.kind) {
    case 'identifier':
    case 'shorthand_property_identifier':
      return { is: 'name', name: node.text };
    case 'number':
      return node.isNamed ? { is: 'literal', value: Number(node.text.replaceAll('_', '')) } : undefined;
    case 'null':
    case 'undefined':
      return { is: 'literal', value: null };
    case 'array':
      return { is: 'items', type: 'list', items: partsOf(node) };
    case 'non_null_expression':
    case 'as_expression':
      return { is: 'group', inner: partsOf(node)[0] };
    case 'subscript_expression':
      return { is: 'index', of: field('object'), index: field('index') };
    case 'member_expression': {
      const [of, name = ''] = [field('object'), field('property')?.text];
      if (node.field === 'function') return undefined;
      return name === 'length' ? { is: 'length', of } : { is: 'member', of, name };
    }
    case 'call_expression':
    case 'new_expression': {
      const callee = field('function') ?? field('constructor');
      const name = (fieldOf(callee, 'property') ?? callee)?.text ?? '';
      return { is: 'call', name, of: fieldOf(callee, 'object'), args: partsOf(field('arguments')) };
    }
    case 'for_in_statement': {
      const givesIndexes = field('operator')?.text === 'in';
      return { is: 'loop', target: field('left'), over: field('right'), givesIndexes, body: field('body') };
    }
    case 'function_declaration':
    case 'function_expression':
    case 'method_definition':
    case 'arrow_function': {
      if (field('body')?.kind !== 'statement_block') return { is: 'closure' };
      const parameters = [field('parameter') ?? [], partsOf(field('parameters'))].flat();
      return {
        is: 'function',
        parameters: parameters.flatMap((part) => nodesIn(part).find(({ kind }) => kind === 'identifier') ?? []),
      };
    }
    default:
      return braceConstructOf(node, '/');
  }
}

export const constructs: Constructs = {
  constructOf,
  isStatement: isBraceStatement,
  givesNothing: ['forEach', 'log'],
  onlyGives: ['concat', 'slice', 'filter', 'toSorted', 'toReversed', 'toFixed', 'Number', 'parseInt', 'parseFloat'],
  inputs: ['question', 'prompt'],
  readsLines: ['question', 'prompt'],
  sortsAsText: true,
  readsPastEnd: true,
  keepsOrderInSets: true,
};
