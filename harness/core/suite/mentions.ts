/** What test code defines, and what it names. */
import type { Call, SourceFile } from '../source/source-file.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../source/tree.js';

export const headOf = (statement: TreeNode): TreeNode[] =>
  nodesIn(statement, ({ depth, field }) => depth < statement.depth + 2 && field !== 'body');

/** Its decorators or annotations. */
export const marksOn = (statement: TreeNode): string[] =>
  headOf(statement).flatMap(({ kind, text }) => (/^decorator$|annotation$/.test(kind) ? text : []));

/** The name that a statement or a member defines or assigns, if it is one. */
export function nameBoundBy(statement: TreeNode): string | undefined {
  const heads = headOf(statement);
  const name = heads.map((node) => fieldOf(node, 'name') ?? fieldOf(node, 'left')).find(Boolean);
  const passesOn = heads.some(({ kind }) => /import|export_clause/.test(kind));
  return !passesOn && name?.children.length === 0 ? name.text : undefined;
}

function isTable(definition: TreeNode): boolean {
  const value = headOf(definition).flatMap((node) => fieldOf(node, 'value') ?? fieldOf(node, 'right') ?? [])[0];
  const maker = fieldOf(value, 'function') ?? fieldOf(value, 'constructor') ?? fieldOf(value, 'type');
  return maker
    ? /^(list|dict|set)$|(List|Map|Set)$/.test(firstLeafOf(maker))
    : /^(list|dictionary|set)(_comprehension)?$|^(array(_initializer)?|object)$/.test(value?.kind ?? '');
}

const firstLeafOf = ({ children: [first], text }: TreeNode): string => (first ? firstLeafOf(first) : text);

function fills(node: TreeNode, table: string): boolean {
  if (node.kind === 'expression_statement') return firstLeafOf(node) === table;
  const isBlock = /block$|^static_initializer$/.test(node.kind);
  const inner = isBlock
    ? partsOf(node)
    : /^(enhanced_)?for_/.test(node.kind)
      ? [fieldOf(node, 'body') ?? []].flat()
      : [];
  return inner.length > 0 && inner.every((part) => fills(part, table));
}

/** A definition and, if it is of a table, the statements beside it that only fill that. */
export const withFillers = (definition: TreeNode, name: string): TreeNode[] =>
  isTable(definition)
    ? partsOf(definition.parent).filter((node) => node === definition || fills(node, name))
    : [definition];

/** Whether the statement, as it runs, starts something that holds for every test, such as a mock. */
export function setsUp(statement: TreeNode, { calls }: SourceFile): boolean {
  const run = new Set(nodesIn(statement, ({ field }) => field !== 'body'));
  return calls.some(
    ({ name, node }) => run.has(node) && /^(start|listen|spyOn|method|(mock|stub|useFake)\w*)$/.test(name),
  );
}

/** The name that an item of an import or an export only passes on. */
function namePassedBy({ kind, field, text, parent, children }: TreeNode): string | undefined {
  const holder = parent?.parent;
  if (kind === 'scoped_identifier' && parent?.kind === 'import_declaration') {
    const kinds = parent.children.map((part) => part.kind);
    return kinds.includes('static') && !kinds.includes('asterisk') ? children.at(-1)?.text : undefined;
  }
  const isItem =
    (kind === 'dotted_name' && field === 'name' && parent?.kind === 'import_from_statement') ||
    (/^(im|ex)port_specifier$/.test(kind) && children.length === 1) ||
    (kind === 'shorthand_property_identifier' && fieldOf(holder, 'left')?.text === 'module.exports') ||
    (kind === 'shorthand_property_identifier_pattern' &&
      fieldOf(fieldOf(holder, 'value'), 'function')?.text === 'require');
  return isItem ? text : undefined;
}

/** The texts that are put together, with a line end for each piece that is not known: `make_\n` for `"make_" + kind`. */
function templatesIn({ literals, tokens }: SourceFile): string[] {
  const holeAt = (index: number): string => (tokens[index]?.text === '+' ? '\n' : '');
  const joined = tokens.flatMap(({ kind, text }, index) =>
    kind === 'literal' ? holeAt(index - 1) + text.slice(1, -1) + holeAt(index + 1) : [],
  );
  return [...joined, ...literals.map(({ value }) => String(value).replace(/%[sd]|\{[^{}]*\}/g, '\n'))];
}

const lister = /(glob\w*|listdir|iterdir|scandir|walk|(read|open)dir\w*|listFiles|DirectoryStream)$/;
const listsFolder = ({ name, node }: Call): boolean =>
  lister.test(name) || (name === 'list' && firstLeafOf(node) !== name);

export class Mentions {
  /** The items of imports and exports. They are not uses. */
  readonly passed: { file: string; name: string; node: TreeNode }[];
  /** Whether it may come to files that it does not name. */
  readonly listsFolders: boolean;
  private readonly counts = new Map<string, number>();
  private readonly pathParts: Set<string>;
  /** How names that are put together may begin and end, such as `make_` of `f"make_{kind}"`. */
  private readonly starts: string[];
  private readonly ends: string[];

  constructor(sources: SourceFile[]) {
    const texts = sources.flatMap(({ literals }) => literals.map(({ value }) => String(value)));
    const nodes = sources.flatMap(({ path: file, tree }) =>
      (tree ? nodesIn(tree) : []).map((node) => ({ file, node })),
    );
    this.passed = nodes.flatMap(({ file, node }) =>
      [namePassedBy(node) ?? []].flat().map((name) => ({ file, name, node })),
    );
    const names = nodes.flatMap(({ node }) =>
      node.kind.includes('identifier') && node.children.length === 0 ? node.text : [],
    );
    // A text may be a name, as that of a fixture is, or a path of them, as in `Data#small`.
    for (const word of [...names, ...texts.flatMap((text) => (/^[\w.#]+$/.test(text) ? text.split(/[.#]/) : []))])
      this.counts.set(word, this.count(word) + 1);
    for (const { name } of this.passed) this.counts.set(name, this.count(name) - 1);
    this.listsFolders = sources.some(({ calls }) => calls.some(listsFolder));
    this.pathParts = new Set(texts.flatMap((text) => text.split(/[/\\]/)));
    const templates = sources.flatMap(templatesIn);
    this.starts = templates.flatMap((text) => text.match(/(?<=^|\/)\w{2,}(?=\n)/g) ?? []);
    this.ends = templates.flatMap((text) => text.match(/(?<=\n)[\w.]{2,}$/) ?? []);
  }

  count(name: string): number {
    return this.counts.get(name) ?? 0;
  }

  mayCompute(name: string): boolean {
    return this.starts.some((start) => name.startsWith(start)) || this.ends.some((end) => name.endsWith(end));
  }

  /** With its ending, or without. */
  namesFile(name: string): boolean {
    return this.pathParts.has(name) || this.pathParts.has(name.replace(/\.[^.]*$/, ''));
  }
}
