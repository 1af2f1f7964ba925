/** Starts Pyodide from bytes, in a classic worker with no network. */
import { loadPyodide } from 'pyodide';
import type { Parts } from '../browser-types.js';

/** Emscripten's file system, as far as it is used. */
export interface FileSystem {
  streams: ({ fd: number } | null)[];
  readdir(path: string): string[];
  lstat(path: string): { mode: number };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  readFile(path: string): Uint8Array;
  writeFile(path: string, data: Uint8Array): void;
  mkdirTree(path: string): void;
  unlink(path: string): void;
  rmdir(path: string): void;
  chdir(path: string): void;
  analyzePath(path: string): { exists: boolean };
  open(path: string, flags: string): unknown;
  close(stream: unknown): void;
  makedev(major: number, minor: number): number;
  mkdev(path: string, device: number): void;
  registerDevice(device: number, operations: Record<string, Transfer>): void;
  ignorePermissions: boolean;
}

type Transfer = (stream: unknown, heap: Int8Array, offset: number, length: number) => number;

/** Pyodide keeps this private, so package.json pins its version. */
export interface Machine {
  FS: FileSystem;
  HEAPU8: Uint8Array;
  _sbrk(more: number): number;
  _PyRun_SimpleString(code: number): number;
  stringToNewUTF8(text: string): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

/** `signal` is asked now and then while Python runs, and gives the number of a signal to raise, or 0. */
export async function loadMachine(parts: Parts, signal: () => number): Promise<Machine> {
  const serve = async (address: URL): Promise<Response> =>
    new Response(parts[address.pathname.slice(1)] as never, { headers: { 'Content-Type': 'application/wasm' } });
  Object.assign(globalThis, { fetch: serve });
  const { default: createPyodideModule } = await import('pyodide/pyodide.asm.mjs' as string);
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: 'file:///',
    lockFileContents: (await import('pyodide/pyodide-lock.json' as string)).default,
    jsglobals: {},
    env: { PYTHONHASHSEED: '0', PYTHONUTF8: '1', PYTHONINSPECT: '', PYTHONDONTWRITEBYTECODE: '1' },
  });
  pyodide.setInterruptBuffer(Object.defineProperty({}, 0, { get: signal, set() {} }) as Int32Array);
  return (pyodide as unknown as { _module: Machine })._module;
}

/** Python gets a MemoryError when it asks for more than `most` gives, in bytes. */
export function limitMemory(most: () => number): void {
  type Memory = { buffer: ArrayBuffer; grow(pages: number): number };
  const { prototype } = (WebAssembly as unknown as { Memory: { prototype: Memory } }).Memory;
  const { grow } = prototype;
  prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > most()) throw new RangeError('out of memory');
    return grow.call(this, pages);
  };
}
