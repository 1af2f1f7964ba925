/** ast-grep and tree-sitter as WebAssembly. It needs nothing of Node's, so a page can set it up from bytes too. */
import * as astGrep from '@ast-grep/wasm/wasm_bg.js';
import { Language, type Tree, Parser as TreeParser } from 'web-tree-sitter';
import type { Parser } from '../../core/rules/syntax.js';
import { engineFiles, grammarFile } from './wasm-files.js';

/** Gives the bytes of one of the files that wasm-files.ts names. */
export type ReadWasm = (file: string) => Promise<Uint8Array>;

/** Stands for the `$` of a pattern while it is parsed. Every grammar takes it as a letter. */
const expandoChar = 'µ';

/** Call it once in a process: both libraries keep their state in their modules. */
export async function startEngine(read: ReadWasm): Promise<(grammar: string) => Promise<Parser>> {
  const [{ instance }] = await Promise.all([
    read(engineFiles.matcher).then((bytes) => WebAssembly.instantiate(bytes, { './wasm_bg.js': astGrep })),
    read(engineFiles.parser).then((wasmBinary) => TreeParser.init({ wasmBinary })),
  ]);
  astGrep.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start?.();
  await astGrep.initializeTreeSitter();

  // ast-grep can only pass a grammar's name on, which tree-sitter would take for a path or an address.
  const { load } = Language;
  Language.load = async (file) => load(await read(String(file)));
  freeDroppedTrees();

  return async (grammar) => {
    await astGrep.registerDynamicLanguage({ [grammar]: { libraryPath: grammarFile(grammar), expandoChar } });
    return (text) => {
      const parsed = astGrep.parse(grammar, text);
      return Object.assign(parsed.root(), { walk: () => (parsed.getInnerTree() as Tree).walk() });
    };
  };
}

/** ast-grep never frees a tree, so a large class would fill the memory. A copy of the handle outlives the tree. */
function freeDroppedTrees(): void {
  const dropped = new FinalizationRegistry<Tree>((handle) => handle.delete());
  const { parse } = TreeParser.prototype;
  TreeParser.prototype.parse = function (this: TreeParser, ...args): Tree | null {
    const tree = parse.apply(this, args);
    if (tree) dropped.register(tree, Object.assign(Object.create(Object.getPrototypeOf(tree)), tree));
    return tree;
  };
}
