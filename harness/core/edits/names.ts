/** Edits that use a function's own variables: one in place of another, or as its result. */
import type { Language } from '../model/language.js';
import type { SourceFile } from '../source/source-file.js';
import { fieldOf, isInside, nodesIn, partsOf, type TreeNode } from '../source/tree.js';
import { endOf, type Proposal } from './edit.js';

interface Variable {
  /** Where it is first given a value or declared. */
  node: TreeNode;
  /** Its declared type, and whether it is indexed. Only variables that are alike in both can stand for each other. */
  shape: string;
  scope: TreeNode;
}

const mostVariables = 12;
const holdsName = /declarator$|parameters?$|parameter_declaration$|^pattern_list$/;

const isBinding = ({ kind, field, parent }: TreeNode): boolean =>
  kind === 'identifier' &&
  parent?.kind !== 'function_declarator' &&
  (field === 'declarator' ||
    (field === 'left' && /^(assignment|for_statement|for_in_statement)$/.test(parent?.kind ?? '')) ||
    (holdsName.test(parent?.kind ?? '') && (field === undefined || field === 'name' || field === 'pattern')));

function variablesOf(definition: TreeNode): Variable[] {
  const names = nodesIn(definition).filter(({ kind }) => kind === 'identifier');
  const isIndexed = ({ field, parent }: TreeNode): boolean =>
    /subscript|array|pointer_declarator/.test(parent?.kind ?? '') && parent?.children[1] !== undefined
      ? ['value', 'argument', 'object', 'array', 'declarator'].includes(field ?? '')
      : false;
  const indexed = new Set(names.filter(isIndexed).map(({ text }) => text));
  const found = new Map<string, Variable>();
  for (const node of names.filter(isBinding)) {
    if (found.has(node.text) || found.size >= mostVariables) continue;
    let declaration = node.parent;
    while (declaration?.kind.endsWith('declarator')) declaration = declaration.parent;
    const isLocal = /^(local_variable_|lexical_)?declaration$/.test(declaration?.kind ?? '');
    const shape = `${fieldOf(declaration, 'type')?.text} ${indexed.has(node.text)}`;
    found.set(node.text, { node, shape, scope: (isLocal && declaration?.parent) || definition });
  }
  return [...found.values()];
}

/** Gives, for a use of a variable, the others that could have been meant. */
export function otherNames({ definitions, tree }: SourceFile): (node: TreeNode) => Proposal[] {
  const functions = new Set(definitions.filter(({ kind }) => kind === 'function').map(({ node }) => node));
  const known = new Map<TreeNode, Variable[]>();
  return (node) => {
    if (node.kind !== 'identifier' || isBinding(node) || ['attribute', 'function', 'name'].includes(node.field ?? ''))
      return [];
    let home = node;
    while (home.parent && home !== tree && !functions.has(home)) home = home.parent;
    const variables = known.get(home) ?? variablesOf(home);
    known.set(home, variables);
    const own = variables.find((variable) => variable.node.text === node.text);
    const others = variables.filter(
      (other) =>
        other !== own && other.shape === own?.shape && other.node.start < node.start && isInside(node, other.scope),
    );
    const odds = (node.parent?.kind === 'return_statement' ? 6 : 4) / Math.sqrt(1 + others.length);
    return others.map((other) => ({ kind: 'name', after: other.node.text, odds }));
  };
}

/** For a function that can run off its end, where the language lets it. */
export function closingReturns(node: TreeNode, { definitions, text }: SourceFile, language: Language): Proposal[] {
  const definition =
    node.field === 'body' && definitions.find(({ body, kind }) => body === node && kind === 'function');
  const last = definition && partsOf(node).at(-1);
  if (!definition || !last || last.kind === 'return_statement' || fieldOf(definition.node, 'type')) return [];
  if (!nodesIn(node).some((part) => part.kind === 'return_statement' && partsOf(part).length > 0)) return [];
  const isPython = Boolean(language.syntax?.indented);
  const lead = isPython ? `\n${text.slice(text.lastIndexOf('\n', last.start) + 1, last.start)}` : '; ';
  const variables = variablesOf(definition.node).map((variable) => variable.node);
  const lengths = variables
    .filter(({ start }) => start < node.start)
    .map(({ text: name }) => (isPython ? `len(${name})` : `${name}.length`));
  const values = [
    ...lengths,
    ...variables.map(({ text: name }) => name),
    '0',
    '-1',
    language.words.true,
    language.words.false,
  ];
  const span = { start: endOf(last), text: '', line: last.lastLine };
  return values.map((value) => ({ kind: 'closing return', span, after: `${lead}return ${value}`, odds: 3 }));
}
