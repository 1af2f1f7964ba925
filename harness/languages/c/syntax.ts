import type { Syntax } from '../../core/source/syntax.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../../core/source/tree.js';

const engines = ['default_random_engine', 'minstd_rand', 'minstd_rand0', 'mt19937', 'mt19937_64'];

function definitionOf(node: TreeNode): ReturnType<Syntax['definitionOf']> {
  const body = fieldOf(node, 'body');
  if (node.kind === 'class_specifier' || node.kind === 'struct_specifier')
    return { kind: 'class', name: fieldOf(node, 'name'), body };
  const declarator = node.kind === 'function_definition' && fieldOf(node, 'declarator');
  if (!declarator) return undefined;
  const head = nodesIn(declarator).find(({ kind }) => kind === 'function_declarator');
  return { kind: 'function', name: fieldOf(head, 'declarator'), body };
}

function callOf(node: TreeNode): ReturnType<Syntax['callOf']> {
  if (node.kind === 'call_expression') return { callee: fieldOf(node, 'function'), args: fieldOf(node, 'arguments') };
  // `Type name(1)` and `Type name{1}` call a constructor.
  const args = node.kind === 'init_declarator' && node.children.length === 2 && fieldOf(node, 'value');
  return args ? { callee: fieldOf(node.parent, 'type'), args } : undefined;
}

function readOf(node: TreeNode): 'word' | 'rest' | 'other' | undefined {
  const lastPart = (name: TreeNode | undefined): string | undefined => name && nodesIn(name).at(-1)?.text;
  if (node.kind === 'binary_expression')
    return fieldOf(node, 'operator')?.text === '>>' && lastPart(fieldOf(node, 'left')) === 'cin' ? 'word' : undefined;
  const name = node.kind === 'call_expression' ? lastPart(fieldOf(node, 'function')) : undefined;
  if (name === 'scanf') {
    const format = partsOf(fieldOf(node, 'arguments'))[0]?.text ?? '';
    return /^"%\d*(c|\[\^)/.test(format) ? 'rest' : /%[\dhl]*[diufs]"$/.test(format) ? 'word' : 'other';
  }
  if (name === 'getchar' || name === 'get')
    return /^(init_declarator|assignment_expression)$/.test(node.parent?.kind ?? '') ? 'rest' : 'other';
  return ['fgets', 'gets', 'getline'].includes(name ?? '') ? 'rest' : name === 'ignore' ? 'other' : undefined;
}

/** The grammar of C++ extends this one. */
export const syntax: Syntax = {
  strings: ['string_literal', 'raw_string_literal', 'char_literal'],
  numbers: ['number_literal'],
  interpolations: [],
  unread: 'preproc_arg',
  binders: `.declarator reference_declarator structured_binding_declarator preproc_def.name preproc_function_def.name
    preproc_params enumerator.name enum_specifier.name labeled_statement.label`.split(/\s+/),
  idle: [],
  linksByName: true,
  holdsItems: ({ kind }) => kind === 'initializer_list',
  importsOf: (node) => (node.kind === 'preproc_include' ? [fieldOf(node, 'path')?.text.slice(1, -1) ?? ''] : []),
  definitionOf,
  callOf,
  readOf,
  chance: {
    seeds: ['srand', 'srandom', 'srand48', 'seed', ...engines],
    fixed: ['rand', 'random', 'lrand48', 'drand48'],
  },
};
