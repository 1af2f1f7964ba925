import type { SgNode } from '@ast-grep/wasm';

export type SyntaxNode = SgNode;

/** Parses sources of one grammar. */
export type Parser = (text: string) => SyntaxNode;

export const lineOf = (node: SyntaxNode): number => node.range().start.line + 1;

export function ofKind(root: SyntaxNode, ...kinds: string[]): SyntaxNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}
