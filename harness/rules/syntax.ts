import { createRequire } from 'node:module';
import type { SgNode } from '@ast-grep/napi';

const load = createRequire(import.meta.url);
let engine: typeof import('@ast-grep/napi') | undefined;

export function parseSource(language: string, text: string): SgNode {
  if (!engine) {
    engine = load('@ast-grep/napi') as typeof import('@ast-grep/napi');
    // ast-grep takes only one registration for each process.
    engine.registerDynamicLanguage(
      Object.fromEntries(['python', 'c', 'cpp', 'java'].map((name) => [name, load(`@ast-grep/lang-${name}`)])),
    );
  }
  return engine.parse(language === 'javascript' ? 'JavaScript' : language, text).root();
}

export const lineOf = (node: SgNode): number => node.range().start.line + 1;

export function ofKind(root: SgNode, ...kinds: string[]): SgNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}
