import type { Construct, Constructs } from '../../core/source/constructs.js';
import { fieldOf, partsOf, type TreeNode } from '../../core/source/tree.js';
import { braceConstructOf, isBraceStatement } from '../brace-constructs.js';

function callOf(node: TreeNode): Construct {
  const [of, name = '', args] = [
    fieldOf(node, 'object'),
    fieldOf(node, 'name')?.text,
    partsOf(fieldOf(node, 'arguments')),
  ];
  if (of && ['length', 'size'].includes(name) && args.length === 0) return { is: 'length', of };
  if (of && ['get', 'charAt'].includes(name) && args.length === 1) return { is: 'index', of, index: args[0] };
  return { is: 'call', name, of, args };
}

function constructOf(node: TreeNode): Construct | undefined {
  const field = (name: string): TreeNode | undefined => fieldOf(node, name);
  switch (node.kind) {
    case 'identifier': {
      const namesMember = node.field === 'field' || (node.field === 'name' && node.parent?.kind.startsWith('method_'));
      return namesMember ? undefined : { is: 'name', name: node.text };
    }
    case 'decimal_integer_literal':
      return { is: 'literal', value: Number.parseInt(node.text.replaceAll('_', ''), 10) };
    case 'decimal_floating_point_literal': {
      const value = Number.parseFloat(node.text.replaceAll('_', ''));
      return { is: 'literal', value: Number.isInteger(value) ? { $float: `${value}.0` } : value };
    }
    case 'null_literal':
      return { is: 'literal', value: null };
    case 'array_access':
      return { is: 'index', of: field('array'), index: field('index') };
    case 'field_access': {
      const [of, name = ''] = [field('object'), field('field')?.text];
      return name === 'length' ? { is: 'length', of } : { is: 'member', of, name };
    }
    case 'method_invocation':
      return callOf(node);
    case 'object_creation_expression': {
      const type = field('type');
      const name = (type?.kind === 'generic_type' ? partsOf(type)[0] : type)?.text ?? '';
      const args = partsOf(field('arguments'));
      return name.endsWith('List') && args.length === 0
        ? { is: 'items', type: 'list', items: [] }
        : { is: 'call', name, args };
    }
    case 'enhanced_for_statement':
      return { is: 'loop', target: field('name'), over: field('value'), body: field('body') };
    case 'method_declaration':
    case 'constructor_declaration':
      return {
        is: 'function',
        parameters: partsOf(field('parameters')).flatMap((part) => fieldOf(part, 'name') ?? []),
      };
    default:
      return braceConstructOf(node, 'div');
  }
}

export const constructs: Constructs = {
  constructOf,
  isStatement: isBraceStatement,
  givesNothing: [],
  onlyGives: ['abs', 'round', 'pow', 'sqrt', 'copyOf'],
  inputs: ['next', 'nextLine', 'readLine'],
  readsLines: ['nextLine', 'readLine'],
  comparesStringsByIdentity: true,
};
