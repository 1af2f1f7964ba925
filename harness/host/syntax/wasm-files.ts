/** The WebAssembly files, by their paths in node_modules. The build copies them to the same paths in dist/wasm. */
export const engineFiles = {
  matcher: '@ast-grep/wasm/wasm_bg.wasm',
  parser: 'web-tree-sitter/web-tree-sitter.wasm',
};

export const grammarFile = (grammar: string): string => `tree-sitter-${grammar}/tree-sitter-${grammar}.wasm`;

/** All that it takes to parse these grammars. */
export const wasmFiles = (grammars: string[]): string[] =>
  grammars.length > 0 ? [...Object.values(engineFiles), ...new Set(grammars.map(grammarFile))] : [];
