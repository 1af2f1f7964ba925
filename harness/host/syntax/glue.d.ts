/** The package's own entry imports a .wasm file as a module, which neither Node 20 nor a browser can do. */
declare module '@ast-grep/wasm/wasm_bg.js' {
  export * from '@ast-grep/wasm';
  export function __wbg_set_wasm(exports: unknown): void;
}

/** TypeScript declares it only with the whole DOM. */
declare namespace WebAssembly {
  function instantiate(
    bytes: Uint8Array,
    imports: object,
  ): Promise<{ instance: { exports: Record<string, () => unknown> } }>;
}
