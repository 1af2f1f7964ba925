import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import type { Parser } from '../../core/rules/syntax.js';
import { isBundled, packageFile } from '../system/package.js';

type LoadGrammar = (grammar: string) => Promise<Parser>;

let engine: Promise<LoadGrammar> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function loadEngine(): Promise<LoadGrammar> {
  const { startEngine } = await import('./engine.js');
  // V8 would optimize the parsers at once, which costs more than parsing a hundred files does.
  setFlagsFromString('--wasm-tiering-budget=2000000000');
  // And it would check every function at the start, though few are ever called.
  setFlagsFromString('--wasm-lazy-validation');
  return startEngine((file) => readFile(packageFile(isBundled ? 'dist/wasm' : 'node_modules', file)));
}

export function readyEngine(): Promise<LoadGrammar> {
  engine ??= loadEngine();
  return engine;
}

export function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? readyEngine().then((load) => load(grammar));
  parsers.set(grammar, parser);
  return parser;
}
