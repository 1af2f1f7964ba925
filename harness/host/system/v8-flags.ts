import { setFlagsFromString } from 'node:v8';

/**
 * Sets up V8 for the parsers. Left alone, it optimizes them at once, which costs more than parsing a hundred files
 * does, and checks every function at the start, though few are ever called.
 */
export function tuneForParsers(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up --wasm-lazy-validation');
}

/** Most checks, and most classes, are over before optimizing pays. */
export function optimizeLater(afterMs: number): void {
  setFlagsFromString('--no-opt');
  setTimeout(setFlagsFromString, afterMs, '--opt').unref();
}

/** V8 takes compiled code back only under the flags with which it was kept. */
export function restoreFlags(): void {
  setFlagsFromString('--opt --wasm-dynamic-tiering --wasm-tier-up --no-wasm-lazy-validation');
}
