/** A syntax tree as plain data. Each question put to the parser's own nodes is a call into WebAssembly. */
import type { Parser, SyntaxRoot } from '../rules/syntax.js';

export interface TreeNode {
  kind: string;
  /** What it is to its parent, such as `name` or `body`. */
  field: string | undefined;
  /** False for keywords and punctuation. */
  isNamed: boolean;
  text: string;
  /** Its offset in the file. */
  start: number;
  line: number;
  lastLine: number;
  depth: number;
  parent: TreeNode | undefined;
  /** Comments are not among them. */
  children: TreeNode[];
}

export const fieldOf = (node: TreeNode | undefined, field: string): TreeNode | undefined =>
  node?.children.find((child) => child.field === field);

export const isName = ({ kind, children }: TreeNode): boolean => kind.endsWith('identifier') && children.length === 0;

export const partsOf = (node: TreeNode | undefined): TreeNode[] =>
  node?.children.filter(({ isNamed }) => isNamed) ?? [];

/** The node and all that is in it, in the order of the text. Nothing here recurses, as code can be nested to any depth. */
export function nodesIn(root: TreeNode, enters: (node: TreeNode) => boolean = () => true): TreeNode[] {
  const nodes: TreeNode[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    if (enters(node)) for (const child of node.children.toReversed()) waiting.push(child);
  }
  return nodes;
}

/** `inside` is the node whose text was parsed, where that was not a whole file. */
export function treeOf(parsed: SyntaxRoot, text: string, inside?: TreeNode): TreeNode {
  const cursor = parsed.walk();
  const [offset, firstLine] = [inside?.start ?? 0, inside?.line ?? 1];
  const nodeUnder = (parent: TreeNode | undefined): TreeNode => {
    const start = cursor.startIndex;
    return {
      kind: cursor.nodeType,
      field: cursor.currentFieldName ?? undefined,
      isNamed: cursor.nodeIsNamed,
      text: text.slice(start, cursor.endIndex),
      start: offset + start,
      line: firstLine + cursor.startPosition.row,
      lastLine: firstLine + cursor.endPosition.row,
      depth: parent ? parent.depth + 1 : 0,
      parent,
      children: [],
    };
  };
  const root = nodeUnder(inside);
  let node = root;
  const moveUnder = (parent: TreeNode): void => {
    node = nodeUnder(parent);
    if (node.text.trim() ? !isLayout(node) : node.isNamed) parent.children.push(node);
  };
  for (;;) {
    if (cursor.gotoFirstChild()) moveUnder(node);
    else {
      while (node !== root && !cursor.gotoNextSibling() && cursor.gotoParent()) node = node.parent as TreeNode;
      if (node === root) break;
      moveUnder(node.parent as TreeNode);
    }
  }
  cursor.delete();
  return root;
}

const isLayout = ({ kind }: TreeNode): boolean => kind.endsWith('comment') || kind === 'line_continuation';

/** Parses the text of the nodes of this kind, which the grammar leaves unread. */
export function readInside(root: TreeNode, kind: string, parse: Parser): void {
  for (const node of nodesIn(root))
    if (node.kind === kind) node.children = [treeOf(parse(`${node.text}\n;`), node.text, node)];
}

export function isInside(node: TreeNode, outer: TreeNode): boolean {
  let at: TreeNode | undefined = node;
  while (at && at !== outer) at = at.parent;
  return at === outer;
}
