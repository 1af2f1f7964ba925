import { createRequire } from 'node:module';
import type { SgNode } from '@ast-grep/napi';
import { UsageError } from '../support/errors.js';
import { packageFile } from '../support/package.js';

type Engine = typeof import('@ast-grep/napi');

const load = createRequire(import.meta.url);
let engine: Engine | undefined;

function loadEngine(): Engine {
  // An exported bundle has only the parsers that its assignment needs.
  const parsers = ['python', 'c', 'cpp', 'java'].flatMap((name) => {
    try {
      return [[name, { ...load(`@ast-grep/lang-${name}`) }]];
    } catch {
      return [];
    }
  });
  try {
    const loaded: Engine = load('@ast-grep/napi');
    // ast-grep takes only one registration for each process.
    loaded.registerDynamicLanguage(Object.fromEntries(parsers));
    return loaded;
  } catch {
    throw new UsageError(
      `The parser for rules is not installed for this machine. In ${packageFile()}, delete node_modules and run: npm install`,
    );
  }
}

export function parseSource(language: string, text: string): SgNode {
  engine ??= loadEngine();
  return engine.parse(language === 'javascript' ? 'JavaScript' : language, text).root();
}

export const lineOf = (node: SgNode): number => node.range().start.line + 1;

export function ofKind(root: SgNode, ...kinds: string[]): SgNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}
