/** What test code defines, and what it names. */
import type { SourceFile } from '../source/source-file.js';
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

/** A definition and, if it is of a table, the statements beside it that only fill that. */
export function withFillers(definition: TreeNode, name: string): TreeNode[] {
  const isTable = /^[^=(]*=\s*([[{]|(list|dict|set)\(|new \w*(List|Map|Set)\b)/.test(definition.text);
  const fills = (node: TreeNode): boolean => {
    const inner =
      node.kind === 'static_initializer'
        ? partsOf(node)[0]
        : /^(enhanced_)?for_/.test(node.kind) && fieldOf(node, 'body');
    if (inner) return fills(inner);
    if (node.kind.endsWith('block')) return partsOf(node).length > 0 && partsOf(node).every(fills);
    return node.kind === 'expression_statement' && /^[\w$]+/.exec(node.text)?.[0] === name;
  };
  return isTable ? partsOf(definition.parent).filter((node) => node === definition || fills(node)) : [definition];
}

/** The name that an item of an import or an export only passes on. */
function namePassedBy({ kind, field, text, parent, children }: TreeNode): string | undefined {
  const statement = parent?.parent?.text ?? '';
  if (
    parent?.kind === 'import_declaration' &&
    kind === 'scoped_identifier' &&
    /^import\s+static\b[^*]*$/.test(parent.text)
  )
    return children.at(-1)?.text;
  const isItem =
    (kind === 'dotted_name' && field === 'name' && parent?.kind === 'import_from_statement') ||
    (/^(im|ex)port_specifier$/.test(kind) && children.length === 1) ||
    (kind === 'shorthand_property_identifier' && /^module\.exports\s*=\s*\{/.test(statement)) ||
    (kind === 'shorthand_property_identifier_pattern' && /\}\s*=\s*require\(/.test(statement));
  return isItem ? text : undefined;
}

const listing = /(glob\w*|listdir|iterdir|scandir|walk|(read|open)dir\w*|listFiles|\.list|DirectoryStream)\(/;

export class Mentions {
  /** The items of imports and exports. They are not uses. */
  readonly passed: { file: string; name: string; node: TreeNode }[];
  /** Whether it may come to files that it does not name. */
  readonly listsFolders: boolean;
  private readonly counts = new Map<string, number>();
  private readonly pathParts: Set<string>;
  /** The starts of texts that are put together, such as `make_` of `f"make_{kind}"`. */
  private readonly starts: string[];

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
    this.listsFolders = sources.some(({ tree }) => listing.test(tree?.text ?? ''));
    this.pathParts = new Set(texts.flatMap((text) => text.split(/[/\\]/)));
    this.starts = sources.flatMap(({ tree }) => tree?.text.match(/(?<=["'`/])\w{2,}(?=\$?\{|%[sd]|["']\s*\+)/g) ?? []);
  }

  count(name: string): number {
    return this.counts.get(name) ?? 0;
  }

  mayCompute(name: string): boolean {
    return this.starts.some((start) => name.startsWith(start));
  }

  /** With its ending, or without. */
  namesFile(name: string): boolean {
    return this.pathParts.has(name) || this.pathParts.has(name.replace(/\.[^.]*$/, ''));
  }
}
