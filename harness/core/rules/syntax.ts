import type { SgNode } from '@ast-grep/wasm';
import type { TreeCursor } from 'web-tree-sitter';
import { remembered } from '../support/remembered.js';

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
  const walk = remembered((root: SyntaxNode) => ofKind(root, ...all).map((node) => ({ kind: node.kind(), node })));
  return (root, ...kinds) => walk(root).flatMap(({ kind, node }) => (kinds.includes(kind) ? [node] : []));
}
