import type { SgNode } from '@ast-grep/wasm';
import type { TreeCursor } from 'web-tree-sitter';

export type SyntaxNode = SgNode;

/** `walk` goes through the same tree several times as fast. */
export type SyntaxRoot = SyntaxNode & { walk(): TreeCursor };

/** Parses sources of one grammar. */
export type Parser = (text: string) => SyntaxRoot;

export const lineOf = (node: SyntaxNode): number => node.range().start.line + 1;

export function ofKind(root: SyntaxNode, ...kinds: string[]): SyntaxNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

/** Like `ofKind`, for any of these kinds, with one walk of each tree. */
export function gathering(...all: string[]): typeof ofKind {
  const walked = new WeakMap<SyntaxNode, { kind: string; node: SyntaxNode }[]>();
  return (root, ...kinds) => {
    const found = walked.get(root) ?? ofKind(root, ...all).map((node) => ({ kind: node.kind(), node }));
    walked.set(root, found);
    return found.filter(({ kind }) => kinds.includes(kind)).map(({ node }) => node);
  };
}
