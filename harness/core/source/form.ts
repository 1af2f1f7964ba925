/** The form of a piece of code: its syntax tree, with the layout, the comments and the program's own names set aside. */
import type { SourceFile } from './source-file.js';
import type { Syntax } from './syntax.js';
import { isName, nodesIn, type TreeNode } from './tree.js';

/** A function that lies in no other, or all of a file that lies in no function. */
export interface Piece {
  file: string;
  /** Absent for the top level. */
  name?: string | undefined;
  line: number;
  lastLine: number;
  /** Equal for pieces that differ only in names and layout. */
  form: string;
  /** The line of each node. Pieces of one form have their nodes in the same order. */
  lines: number[];
}

/** The tree says all that these do. The start of a string may have letters, which count. */
const isPunctuation = ({ isNamed, kind, text }: TreeNode): boolean =>
  isNamed ? kind === 'string_end' || (kind === 'string_start' && /^['"]/.test(text)) : /^[;,(){}'"]$/.test(kind);

/** These have text beside their children, as around the `\n` in a string. */
const ownsText = ['string_content', 'format_specifier'];

function isMember(node: TreeNode): boolean {
  const before = node.parent?.children.at(-1) === node || node.field === 'name' ? node.parent?.children : undefined;
  return (
    before?.some(({ kind, start }) => start < node.start && ['.', '->', '?.', 'optional_chain'].includes(kind)) ?? false
  );
}

/** The names that these nodes give. A member's has a dot before it, since `count` and `text.count` are two things. */
function namesGivenIn(nodes: TreeNode[], { binders }: Syntax): string[] {
  return nodes.filter(isName).flatMap((node) => {
    const { text, field, parent } = node;
    if (isMember(node)) return binders.includes(`${parent?.parent?.kind}.${parent?.field}`) ? `.${text}` : [];
    return [parent?.kind, `${parent?.kind}.${field}`, `.${field}`].some((place = '') => binders.includes(place))
      ? text
      : [];
  });
}

/** Each of `own` becomes its number among them. Any other name, such as `min` or `max`, stays. */
function formOf(nodes: TreeNode[], isOwn: (name: string) => boolean): Pick<Piece, 'form' | 'lines'> {
  const numbers = new Map<string, number>();
  const wordOf = (node: TreeNode): string => {
    if (node.kind === 'string_start') return node.text.replace(/['"]/g, '');
    if (ownsText.includes(node.kind)) return node.text;
    if (!isName(node)) return node.children.length > 0 || node.kind === 'block' ? node.kind : node.text;
    const name = isMember(node) ? `.${node.text}` : node.text;
    if (!isOwn(name)) return name;
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return `#${numbers.get(name)}`;
  };
  const kept = nodes.filter((node) => !isPunctuation(node));
  const top = nodes[0]?.depth ?? 0;
  return {
    form: JSON.stringify(kept.map((node) => [node.depth - top, node.field, wordOf(node)])),
    lines: kept.map(({ line }) => line),
  };
}

function split({ tree, definitions }: SourceFile & { tree: TreeNode }) {
  const functions = new Map(definitions.filter(({ kind }) => kind === 'function').map((item) => [item.node, item]));
  const outside = nodesIn(tree, (node) => !functions.has(node));
  return {
    functions: outside.flatMap((node) => functions.get(node) ?? []),
    topLevel: outside.filter((node) => !functions.has(node)),
  };
}

/** The pieces of one program's files. */
export function piecesOf(files: SourceFile[], syntax: Syntax): Piece[] {
  const parts = files.flatMap(({ tree, ...file }) => (tree ? { ...file, tree, ...split({ ...file, tree }) } : []));
  const shared = new Set(
    parts.flatMap(({ tree, topLevel, definitions }) => {
      const names = [...namesGivenIn(topLevel, syntax), ...definitions.map(({ name }) => name)];
      const members = namesGivenIn(nodesIn(tree), syntax).filter((name) => name.startsWith('.'));
      // Only a program with classes or structs has members of its own.
      const hasMembers =
        definitions.some(({ kind }) => kind === 'class') || topLevel.some(({ kind }) => kind === 'field_identifier');
      return [...names, ...members, ...(hasMembers ? names.map((name) => `.${name}`) : [])];
    }),
  );
  return parts.flatMap(({ path: file, tree, functions, topLevel }) => [
    ...functions.map(({ name, line, lastLine, node }) => {
      const nodes = nodesIn(node);
      const local = new Set(namesGivenIn(nodes, syntax));
      return { file, name, line, lastLine, ...formOf(nodes, (own) => local.has(own) || shared.has(own)) };
    }),
    ...(topLevel.length > 1
      ? [{ file, line: 1, lastLine: tree.lastLine, ...formOf(topLevel, (own) => shared.has(own)) }]
      : []),
  ]);
}
