import type { Syntax } from '../../core/source/syntax.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../../core/source/tree.js';

/** `import a.b` runs both a and b, and in `from a import b`, b may be a module too. */
function importsOf(node: TreeNode): string[] {
  if (node.kind === 'dotted_name' && node.parent?.kind.includes('import'))
    return partsOf(node).map((_, index, parts) =>
      parts
        .slice(0, index + 1)
        .map(({ text }) => text)
        .join('/'),
    );
  const callee = node.kind === 'call' ? fieldOf(node, 'function')?.text : undefined;
  if (!['__import__', 'import_module', 'importlib.import_module'].includes(callee ?? '')) return [];
  const [name] = partsOf(fieldOf(node, 'arguments'));
  return name?.kind === 'string' ? [partsOf(name)[1]?.text.replaceAll('.', '/') ?? ''] : [];
}

function roleOf(statement: TreeNode): 'check' | 'guard' | undefined {
  const condition = statement.kind === 'if_statement' ? fieldOf(statement, 'condition') : undefined;
  if (condition && nodesIn(condition).some(({ text }) => text === '__name__')) return 'guard';
  const callee = statement.kind === 'expression_statement' ? fieldOf(partsOf(statement)[0], 'function') : undefined;
  const prints = ['print', 'pprint', 'pprint.pprint'].includes(callee?.text ?? '');
  return prints || statement.kind === 'assert_statement' ? 'check' : undefined;
}

export const syntax: Syntax = {
  strings: ['string', 'format_specifier'],
  numbers: ['integer', 'float'],
  interpolations: ['interpolation', 'format_expression'],
  indented: ['block'],
  binders: `assignment.left for_statement.left for_in_clause.left named_expression.name pattern_list tuple_pattern
    list_pattern list_splat_pattern dictionary_splat_pattern as_pattern_target parameters lambda_parameters
    typed_parameter default_parameter.name typed_default_parameter.name aliased_import.alias`.split(/\s+/),
  idle: ['pass_statement', 'ellipsis'],
  holdsItems: ({ kind }) => ['list', 'tuple', 'set', 'pair'].includes(kind),
  importsOf,
  definitionOf(node) {
    if (node.kind !== 'function_definition' && node.kind !== 'class_definition') return undefined;
    const kind = node.kind === 'class_definition' ? 'class' : 'function';
    return { kind, name: fieldOf(node, 'name'), body: fieldOf(node, 'body') };
  },
  callOf: (node) =>
    node.kind === 'call' ? { callee: fieldOf(node, 'function'), args: fieldOf(node, 'arguments') } : undefined,
  roleOf,
  chance: { seeds: ['seed', 'Random', 'default_rng', 'RandomState'], fixed: [] },
};
