import { createRequire } from 'node:module';
import type { Parser } from '../../core/rules/syntax.js';
import { UsageError } from '../../core/support/errors.js';
import { packageFile } from '../system/package.js';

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

export async function parserFor(grammar: string): Promise<Parser> {
  engine ??= loadEngine();
  const { parse } = engine;
  return (text) => parse(grammar === 'javascript' ? 'JavaScript' : grammar, text).root();
}
