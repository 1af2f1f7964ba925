/** Edits that move a statement into a block or out of it: by its indentation, or past a brace. */
import { fieldOf, partsOf, type TreeNode } from '../source/tree.js';
import { endOf, type Proposal } from './edit.js';

const isBlock = (node: TreeNode | undefined): boolean =>
  /^(block|compound_statement|statement_block)$/.test(node?.kind ?? '');
const isLoop = ({ kind }: TreeNode): boolean =>
  /^(for|for_in|enhanced_for|while|do)_statement$|^for_range_loop$/.test(kind);
const governs = (node: TreeNode): boolean => isLoop(node) || /^(if_statement|elif_clause|else_clause)$/.test(node.kind);

export function loopAround(node: TreeNode): TreeNode | undefined {
  let at = node.parent;
  while (at && !isLoop(at)) at = at.parent;
  return at;
}

/** The block with which a loop or a choice ends. */
function lastBlockOf(node: TreeNode | undefined): TreeNode | undefined {
  let at = node;
  while (at && governs(at)) at = at.children.at(-1);
  return at !== node && isBlock(at) ? at : undefined;
}

const indentOf = ({ start }: TreeNode, text: string): string =>
  text.slice(text.lastIndexOf('\n', start - 1) + 1, start);

/** Moves `node` to the indentation of `other`. */
function indented(node: TreeNode, other: TreeNode | undefined, text: string, odds: number): Proposal[] {
  const [from, to] = [indentOf(node, text), other ? indentOf(other, text) : 'none'];
  if (`${from}${to}`.trim()) return [];
  const span = { start: node.start - from.length, line: node.line, text: from + node.text };
  return [{ kind: 'indent', span, odds, after: to + node.text.replaceAll(`\n${from}`, `\n${to}`) }];
}

function moved(node: TreeNode, start: number, before: string, after: string, odds: number): Proposal[] {
  return [{ kind: 'brace', span: { start, text: before, line: node.line }, after, odds }];
}

export function movesOf(node: TreeNode, text: string): Proposal[] {
  const { parent, kind } = node;
  const loop = kind === 'else_clause' && loopAround(node);
  // In Python, an `else` that is meant for when nothing is found belongs to the loop.
  if (loop && parent === partsOf(fieldOf(loop, 'body')).at(-1) && node.children[1]?.kind === ':')
    return indented(node, loop, text, 8);
  if (!parent || !kind.endsWith('_statement') || !(isBlock(parent) || !parent.parent)) return [];
  const index = parent.children.indexOf(node);
  const hasBraces = (block: TreeNode): boolean => block.children[0]?.kind === '{';
  const proposals: Proposal[] = [];

  const holder = parent.parent;
  const isLast = index === parent.children.length - (hasBraces(parent) ? 2 : 1);
  if (holder && isLast && lastBlockOf(holder) === parent && (index > 0 || hasBraces(parent))) {
    const odds = kind === 'return_statement' && isLoop(holder) ? 10 : 5;
    const rest = text.slice(node.start, endOf(parent));
    if (!hasBraces(parent)) proposals.push(...indented(node, holder, text, odds));
    else if (index > 1) proposals.push(...moved(node, node.start, rest, `} ${rest.slice(0, -1)}`, odds));
  }

  const before = lastBlockOf(parent.children[index - 1]);
  if (before && kind !== 'return_statement') {
    const from = endOf(before) - 1;
    const rest = text.slice(from, endOf(node));
    proposals.push(
      ...(hasBraces(before)
        ? moved(node, from, rest, `${rest.slice(1)} }`, 3)
        : indented(node, before.children[0], text, 4)),
    );
  }
  return proposals;
}
