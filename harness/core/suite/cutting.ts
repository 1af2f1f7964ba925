/** Takes text out of a source file. Every line keeps its number. */
import type { Language } from '../model/language.js';
import type { Span } from '../model/suite.js';
import { partsOf, type TreeNode } from '../source/tree.js';

/** The comments just above a span go with it. */
export function withoutLines(text: string, spans: Omit<Span, 'file'>[], { emptyStatement }: Language): string {
  const lines = text.split('\n');
  const isComment = (line = ''): boolean => /^\s*(#|\/\/|\/\*(?!.*\*\/\s*\S)|\*[\s/]|\*$)/.test(line);
  for (const { line, lastLine } of spans) {
    const indent = /^\s*/.exec(lines[line - 1] ?? '')?.[0];
    let first = line - 1;
    while (isComment(lines[first - 1])) first--;
    // Part of a comment must not be left open.
    const above = lines.slice(first, line - 1).join('\n');
    if (above.split('*/').length > above.split('/*').length) first = line - 1;
    lines.fill('', first, lastLine);
    lines[line - 1] = `${indent}${emptyStatement}`;
  }
  return lines.join('\n');
}

/** Whether a node cannot be cut as whole lines. */
export function sharesLine(node: TreeNode): boolean {
  const { parent, line, lastLine } = node;
  const scope = partsOf(parent);
  const index = scope.indexOf(node);
  const edges = parent?.text.startsWith('{') ? [parent.line, parent.lastLine] : [];
  return [scope[index - 1]?.lastLine, scope[index + 1]?.line, ...edges].some(
    (other) => other === line || other === lastLine,
  );
}

/** Without these items of imports and exports, and their commas. An import that has no item left goes whole. */
export function withoutItems(text: string, items: TreeNode[]): string {
  const gone = [...new Set(items.map(({ parent }) => parent as TreeNode))].flatMap((list): [TreeNode, string][] => {
    const isGone = (node: TreeNode | undefined): boolean => items.includes(node as TreeNode);
    const last = partsOf(list).findLast((node) => !isGone(node) && node.field !== 'module_name');
    if (!last && !list.text.startsWith('{')) return [[list, list.kind === 'import_from_statement' ? 'pass' : '']];
    const isSpare = ({ kind, start }: TreeNode, index: number): boolean =>
      kind === ',' && (isGone(list.children[index - 1]) || start > (last?.start ?? 0));
    return list.children.filter((node, index) => isGone(node) || isSpare(node, index)).map((node) => [node, '']);
  });
  return gone
    .sort(([a], [b]) => b.start - a.start)
    .reduce(
      (left, [{ start, text: own }, filler]) =>
        left.slice(0, start) + filler + own.replace(/[^\n]/g, '') + left.slice(start + own.length),
      text,
    );
}
