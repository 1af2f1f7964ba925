import type { Syntax } from '../../core/source/syntax.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../../core/source/tree.js';

const functions = ['function_declaration', 'generator_function_declaration', 'method_definition'];
const classes = ['class_declaration', 'abstract_class_declaration'];
const unnamed = ['arrow_function', 'function_expression', 'generator_function', 'class'];

function importsOf(node: TreeNode): string[] {
  const loads =
    node.kind === 'call_expression' && ['require', 'import'].includes(fieldOf(node, 'function')?.text ?? '');
  const name = loads ? partsOf(fieldOf(node, 'arguments'))[0] : node.field === 'source' ? node : undefined;
  return name?.kind.endsWith('string') ? [name.text.slice(1, -1)] : [];
}

function definitionOf(node: TreeNode): ReturnType<Syntax['definitionOf']> {
  const isDeclared = functions.includes(node.kind) || classes.includes(node.kind);
  const value = isDeclared ? node : (fieldOf(node, 'value') ?? fieldOf(node, 'right'));
  if (!value || !(isDeclared || unnamed.includes(value.kind))) return undefined;
  // A function with no name of its own goes by that of the variable or the property that holds it.
  const name = ['name', 'key', 'property'].map((field) => fieldOf(node, field)).find(Boolean);
  return {
    kind: value.kind.includes('class') ? 'class' : 'function',
    name: node.kind === 'assignment_expression' ? fieldOf(node, 'left') : name,
    body: fieldOf(value, 'body'),
  };
}

function roleOf(statement: TreeNode): 'check' | 'guard' | undefined {
  const condition = statement.kind === 'if_statement' ? fieldOf(statement, 'condition') : undefined;
  if (condition && nodesIn(condition).some(({ text }) => ['require', 'module', 'meta'].includes(text))) return 'guard';
  const callee = statement.kind === 'expression_statement' ? fieldOf(partsOf(statement)[0], 'function') : undefined;
  const owner = fieldOf(callee, 'object') ?? callee;
  return ['console', 'assert', 'process.stdout'].includes(owner?.text ?? '') ? 'check' : undefined;
}

/** TypeScript's grammar extends this one. */
export const syntax: Syntax = {
  strings: ['string', 'template_string'],
  numbers: ['number'],
  interpolations: ['template_substitution'],
  binders: `variable_declarator.name assignment_expression.left for_in_statement.left formal_parameters .parameter
    .pattern array_pattern rest_pattern assignment_pattern.left pair_pattern.value field_definition.property
    public_field_definition.name function_expression.name labeled_statement.label`.split(/\s+/),
  idle: ['empty_statement'],
  holdsItems: ({ kind }) => kind === 'array' || kind === 'pair',
  importsOf,
  definitionOf,
  callOf: (node) =>
    node.kind === 'call_expression' || node.kind === 'new_expression'
      ? { callee: fieldOf(node, 'function') ?? fieldOf(node, 'constructor'), args: fieldOf(node, 'arguments') }
      : undefined,
  roleOf,
};
