import { readFile } from 'node:fs/promises';
import type { Parser } from '../../core/rules/syntax.js';
import { remembered } from '../../core/support/remembered.js';
import { isBundled, packageFile } from '../system/package.js';
import { tuneForParsers } from '../system/v8-flags.js';

type LoadGrammar = (grammar: string) => Promise<Parser>;

let engine: Promise<LoadGrammar> | undefined;

async function loadEngine(): Promise<LoadGrammar> {
  const { startEngine } = await import('./engine.js');
  tuneForParsers();
  return startEngine((file) => readFile(packageFile(isBundled ? 'dist/wasm' : 'node_modules', file)));
}

export const parserFor = remembered(async (grammar: string): Promise<Parser> => {
  engine ??= loadEngine();
  return (await engine)(grammar);
});
