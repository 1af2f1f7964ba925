/** Questions about the student's code, in terms that every language has. */
import type { Location } from '../model/location.js';
import type { Construct, Constructs } from '../source/constructs.js';
import type { Definition, SourceFile } from '../source/source-file.js';
import { nodesIn, type TreeNode } from '../source/tree.js';

export type Kind = Construct['is'];
export type Part<K extends Kind = Kind> = Extract<Construct, { is: K }> & { node: TreeNode };
type Node = TreeNode | undefined;

const unread: Constructs = {
  constructOf: () => undefined,
  isStatement: () => false,
  givesNothing: [],
  onlyGives: [],
  inputs: [],
};

export class Outline {
  private readonly parts = new Map<TreeNode, Part | undefined>();
  /** By file, and by the line on which their statement begins. What is inside a closure is left out. */
  private readonly lines = new Map<string, Map<number, Part[]>>();

  constructor(
    readonly files: SourceFile[],
    readonly language: Constructs = unread,
  ) {
    for (const { path, tree } of files) {
      const lines = new Map<number, Part[]>();
      const starts = new Map<Node, number>();
      for (const node of tree ? nodesIn(tree, (inner) => this.exactly(inner)?.is !== 'closure') : []) {
        const line = language.isStatement(node) ? node.line : (starts.get(node.parent) ?? 0);
        const part = this.exactly(node);
        starts.set(node, line);
        if (part && !lines.get(line)?.push(part)) lines.set(line, [part]);
      }
      this.lines.set(path, lines);
    }
  }

  private exactly(node: TreeNode): Part | undefined {
    if (!this.parts.has(node)) {
      const construct = this.language.constructOf(node);
      this.parts.set(node, construct && { ...construct, node });
    }
    return this.parts.get(node);
  }

  /** What the node means, inside any brackets. */
  read(node: Node): Part | undefined {
    let part = node && this.exactly(node);
    while (part?.is === 'group') part = part.inner && this.exactly(part.inner);
    return part;
  }

  as<K extends Kind>(node: Node, kind: K): Part<K> | undefined {
    return only([this.read(node)], kind)[0];
  }

  nameOf(node: Node): string | undefined {
    return this.as(node, 'name')?.name;
  }

  /** In the order of the text, the node itself too. */
  inside<K extends Kind>(root: Node, ...kinds: K[]): Part<K>[] {
    return only(root ? nodesIn(root).map((node) => this.exactly(node)) : [], ...kinds);
  }

  /** In the statements that begin on this line, without the later lines of their blocks. */
  on<K extends Kind>({ file, line }: Location, ...kinds: K[]): Part<K>[] {
    return only(this.lines.get(file)?.get(line) ?? [], ...kinds);
  }

  /** The innermost first, as far as the function that holds the node. */
  around<K extends Kind>(node: Node, ...kinds: K[]): Part<K>[] {
    const parts: (Part | undefined)[] = [];
    for (let at = node?.parent; at && parts.at(-1)?.is !== 'function'; at = at.parent) parts.push(this.exactly(at));
    return only(parts, ...kinds);
  }

  /** The function that holds this line, or else the whole file. */
  scopeAt(at: Location): Node {
    const [part] = this.lines.get(at.file)?.get(at.line) ?? [];
    return this.around(part?.node, 'function')[0]?.node ?? this.files.find(({ path }) => path === at.file)?.tree;
  }

  definitionOf(name: string): Definition | undefined {
    return this.files.flatMap(({ definitions }) => definitions).find((definition) => definition.name === name);
  }

  /** The variables that an assignment's or a loop's target sets. `a[i] = x` sets none. */
  namesSetBy(target: Node): Part<'name'>[] {
    const part = this.read(target);
    return part && part.is !== 'name' && part.is !== 'items'
      ? []
      : this.inside(target, 'name').filter(({ node }) => !this.around(node, 'index', 'member')[0]);
  }

  /** The assignments and loops that set this variable. */
  settersOf(name: string, root: Node): Part<'assign' | 'loop'>[] {
    return this.inside(root, 'assign', 'loop').filter(({ target }) =>
      this.namesSetBy(target).some((set) => set.name === name),
    );
  }

  /** Where a variable's value is used. */
  readsOf(name: string, root: Node): TreeNode[] {
    const written = [
      ...this.settersOf(name, root)
        .filter((setter) => setter.is === 'loop' || !setter.operator)
        .flatMap(({ target }) => this.namesSetBy(target).map(({ node }) => node)),
      ...this.inside(root, 'function').flatMap(({ parameters }) => parameters),
    ];
    return this.inside(root, 'name').flatMap((part) =>
      part.name === name && !written.includes(part.node) ? part.node : [],
    );
  }

  /** The statements that work out a variable's new value from its old one, or change it in place. */
  updatesOf(name: string, root: Node): Part<'assign' | 'call'>[] {
    return this.inside(root, 'assign', 'call').filter((part) =>
      part.is === 'call'
        ? this.nameOf(part.of) === name && this.as(part.node.parent, 'statement')
        : this.nameOf(part.target) === name && (part.operator || this.readsOf(name, part.value).length > 0),
    );
  }

  /** Whether it is a number, a text or an empty collection that is written out. */
  isConstant(node: Node): boolean {
    const part = this.read(node);
    if (part?.is === 'unary') return this.isConstant(part.operand);
    return part?.is === 'literal' || (part?.is === 'items' && part.items.length === 0);
  }

  /** The statements of a block, or the one statement that stands in place of one. */
  statementsOf(body: Node): TreeNode[] {
    return this.as(body, 'block')?.statements ?? (body ? [body] : []);
  }
}

const only = <K extends Kind>(parts: (Part | undefined)[], ...kinds: K[]): Part<K>[] =>
  parts.filter((part): part is Part<K> => (kinds as (Kind | undefined)[]).includes(part?.is));

export const spans = (node: Node, line: number): boolean => Boolean(node && node.line <= line && line <= node.lastLine);
