import type { Construct, Constructs } from '../../core/source/constructs.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../../core/source/tree.js';
import { commonConstructOf } from '../common-constructs.js';

function callOf(node: TreeNode): Construct {
  const callee = fieldOf(node, 'function');
  const list = fieldOf(node, 'arguments');
  const args = list?.kind === 'argument_list' ? partsOf(list) : list ? [list] : [];
  if (callee?.kind === 'attribute')
    return { is: 'call', name: fieldOf(callee, 'attribute')?.text ?? '', of: fieldOf(callee, 'object'), args };
  return callee?.text === 'len' ? { is: 'length', of: args[0] } : { is: 'call', name: callee?.text ?? '', args };
}

/** The grammar lists all of an `if`'s later branches side by side. */
function nextBranch(node: TreeNode): TreeNode | undefined {
  const branches = (node.kind === 'if_statement' ? node : node.parent)?.children ?? [];
  const next = branches.find(({ field, start }) => field === 'alternative' && start > node.start);
  return next?.kind === 'else_clause' ? fieldOf(next, 'body') : next;
}

function constructOf(node: TreeNode): Construct | undefined {
  const field = (name: string): TreeNode | undefined => fieldOf(node, name);
  const parts = partsOf(node);
  switch (node.kind) {
    case 'identifier':
      return node.field === 'attribute' || node.field === 'name' ? undefined : { is: 'name', name: node.text };
    case 'integer':
      return { is: 'literal', value: Number(node.text.replaceAll('_', '')) };
    case 'float': {
      const value = Number(node.text.replaceAll('_', ''));
      return { is: 'literal', value: Number.isInteger(value) ? { $float: `${value}.0` } : value };
    }
    case 'none':
      return { is: 'literal', value: null };
    case 'string': {
      const inside = parts.slice(1, -1);
      const isPlain = inside.every(({ kind, children }) => kind === 'string_content' && children.length === 0);
      return isPlain ? { is: 'literal', value: inside[0]?.text ?? '' } : undefined;
    }
    case 'list':
      return { is: 'items', type: 'list', items: parts };
    case 'tuple':
    case 'expression_list':
      return { is: 'items', type: 'tuple', items: parts };
    case 'binary_operator':
    case 'boolean_operator':
      return { is: 'binary', operator: field('operator')?.text ?? '', left: field('left'), right: field('right') };
    case 'comparison_operator':
      return parts.length === 2
        ? { is: 'binary', operator: field('operators')?.kind ?? '', left: parts[0], right: parts[1] }
        : undefined;
    case 'not_operator':
      return { is: 'unary', operator: 'not', operand: field('argument') };
    case 'unary_operator':
      return { is: 'unary', operator: field('operator')?.text ?? '', operand: field('argument') };
    case 'subscript':
      return { is: 'index', of: field('value'), index: field('subscript') };
    case 'attribute':
      return node.field === 'function'
        ? undefined
        : { is: 'member', of: field('object'), name: field('attribute')?.text ?? '' };
    case 'call':
      return callOf(node);
    case 'assignment':
    case 'augmented_assignment':
      return {
        is: 'assign',
        target: field('left'),
        operator: field('operator')?.text.slice(0, -1),
        value: field('right'),
      };
    case 'if_statement':
    case 'elif_clause':
      return { is: 'if', condition: field('condition'), body: field('consequence'), otherwise: nextBranch(node) };
    case 'for_statement':
      return { is: 'loop', target: field('left'), over: field('right'), body: field('body') };
    case 'while_statement':
      return { is: 'loop', condition: field('condition'), body: field('body') };
    case 'function_definition':
      return {
        is: 'function',
        parameters: partsOf(field('parameters')).flatMap(
          (part) => nodesIn(part).find(({ kind }) => kind === 'identifier') ?? [],
        ),
      };
    default:
      return /_comprehension$|^generator_expression$|^lambda$/.test(node.kind) && node.isNamed
        ? { is: 'closure' }
        : commonConstructOf(node);
  }
}

export const constructs: Constructs = {
  constructOf,
  isStatement: ({ kind }) => /_statement$|_definition$|^elif_clause$/.test(kind),
  givesNothing: [
    'sort',
    'reverse',
    'append',
    'extend',
    'insert',
    'remove',
    'clear',
    'add',
    'update',
    'shuffle',
    'print',
  ],
  onlyGives: ['sorted', 'reversed', 'list', 'tuple', 'set', 'str', 'round', 'abs', 'max', 'min', 'sum'],
  inputs: ['input', 'readline'],
  readsLines: ['input'],
  indexesFromEnd: true,
  countsWithRange: true,
  assignsLocally: true,
};
