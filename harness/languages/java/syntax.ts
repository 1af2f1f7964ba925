import type { Syntax } from '../../core/source/syntax.js';
import { fieldOf, partsOf } from '../../core/source/tree.js';

const functions = ['method_declaration', 'constructor_declaration'];
const classes = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];

export const syntax: Syntax = {
  strings: ['string_literal', 'character_literal'],
  numbers: [
    'decimal_integer_literal',
    'hex_integer_literal',
    'binary_integer_literal',
    'decimal_floating_point_literal',
  ],
  interpolations: [],
  binders: `variable_declarator.name formal_parameter.name enhanced_for_statement.name catch_formal_parameter.name
    lambda_expression.parameters inferred_parameters resource.name enum_constant.name labeled_statement`.split(/\s+/),
  idle: [],
  linksByName: true,
  holdsItems: ({ kind, parent }) =>
    kind === 'array_initializer' ||
    (kind === 'argument_list' && ['of', 'asList'].includes(fieldOf(parent, 'name')?.text ?? '')),
  importsOf: (node) => (node.kind === 'import_declaration' ? [partsOf(node)[0]?.text.replaceAll('.', '/') ?? ''] : []),
  definitionOf(node) {
    const kind = functions.includes(node.kind) ? 'function' : classes.includes(node.kind) && 'class';
    return kind ? { kind, name: fieldOf(node, 'name'), body: fieldOf(node, 'body') } : undefined;
  },
  callOf: (node) =>
    node.kind === 'method_invocation' || node.kind === 'object_creation_expression'
      ? { callee: fieldOf(node, 'name') ?? fieldOf(node, 'type'), args: fieldOf(node, 'arguments') }
      : undefined,
  readOf(node) {
    const name = node.kind === 'method_invocation' ? fieldOf(node, 'name')?.text : undefined;
    if (name === 'nextLine') return node.parent?.kind === 'expression_statement' ? 'other' : 'rest';
    const isWord =
      /^next(Int|Long|Double|Float|Boolean)?$/.test(name ?? '') && partsOf(fieldOf(node, 'arguments')).length === 0;
    return isWord ? 'word' : name === 'skip' ? 'other' : undefined;
  },
  chance: { seeds: ['Random', 'setSeed'], fixed: [] },
};
