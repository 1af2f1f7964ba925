import { readFile } from 'node:fs/promises';
import type { Parser } from '../../core/rules/syntax.js';
import { isBundled, packageFile } from '../system/package.js';
import { tuneForParsers } from '../system/v8-flags.js';

type LoadGrammar = (grammar: string) => Promise<Parser>;

let engine: Promise<LoadGrammar> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function loadEngine(): Promise<LoadGrammar> {
  const { startEngine } = await import('./engine.js');
  tuneForParsers();
  return startEngine((file) => readFile(packageFile(isBundled ? 'dist/wasm' : 'node_modules', file)));
}

export function parserFor(grammar: string): Promise<Parser> {
  engine ??= loadEngine();
  const parser = parsers.get(grammar) ?? engine.then((load) => load(grammar));
  parsers.set(grammar, parser);
  return parser;
}
