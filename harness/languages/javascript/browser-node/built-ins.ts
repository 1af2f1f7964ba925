/** The modules and globals of Node's that a program has in a page. docs/web.md lists them. */
import { Buffer } from 'node:buffer';
import { EventEmitter } from 'node:events';
import * as stream from 'node:stream';
import { format, inspect } from 'node-inspect-extracted';
import * as path from 'pathe';
import type { Disk } from './disk.js';
import type { Modules } from './modules.js';
import type { NodeProcess } from './process.js';
import { readlineModules } from './readline.js';

// Node's Buffer copies into any array of bytes, and the library's only into its own kind.
const { copy } = Buffer.prototype;
Buffer.prototype.copy = function (target: Uint8Array, ...range: number[]): number {
  return copy.call(this, Buffer.from(target.buffer, target.byteOffset, target.length), ...range);
};

const needsFunction = (): never => {
  throw Object.assign(new TypeError('The "callback" argument must be of type function.'), {
    code: 'ERR_INVALID_ARG_TYPE',
  });
};

/** It remembers only the latest store, which is the hook's own fallback. */
class AsyncLocalStorage {
  getStore(): void {}
  enterWith(): void {}
}

function promisify(original: (...args: unknown[]) => void): unknown {
  const withPromise = (...args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      original(...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
    });
  return Reflect.get(original, Symbol.for('nodejs.util.promisify.custom')) ?? withPromise;
}

/** The hook puts its own timers and draws in these modules. Node's are asked only to refuse wrong arguments. */
export function builtIns({ process, setImmediate }: NodeProcess, { fs }: Disk, modules: Modules): object {
  const randomInt = (...bounds: number[]): void => {
    const [low = 0, limit = 0] = bounds.length > 1 ? bounds : [0, ...bounds];
    if (!Number.isSafeInteger(low) || !Number.isSafeInteger(limit) || limit <= low)
      throw new RangeError('The value of "max" is out of range. It must be a whole number greater than "min".');
  };
  const crypto = { randomInt, randomBytes: needsFunction, webcrypto: {} };
  Object.assign(process, { getBuiltinModule: () => crypto });
  const fileURLToPath = (url: unknown): string => decodeURI(String(url).replace(/^file:\/\//, ''));
  return {
    ...{ process, fs, crypto, stream, events: EventEmitter, buffer: { Buffer }, ...readlineModules() },
    'fs/promises': Reflect.get(fs, 'promises'),
    path: { ...path },
    os: { EOL: '\n', platform: () => 'linux', tmpdir: () => '/tmp', homedir: () => '/tmp' },
    url: { URL, fileURLToPath, pathToFileURL: (file: string) => ({ href: `file://${file}` }) },
    util: { format, inspect, promisify },
    // No beat is needed, as nothing but the program's own timers can keep it waiting.
    timers: {
      setImmediate,
      setTimeout: needsFunction,
      setInterval: (task: unknown) => (task ? { unref() {} } : needsFunction()),
    },
    'timers/promises': { scheduler: {}, setImmediate: promisify((done) => setImmediate(done as () => void)) },
    async_hooks: { AsyncLocalStorage, AsyncResource: { bind: (action: unknown) => action } },
    // readline-sync loads it, for systems with no terminal.
    child_process: {},
    module: {
      prototype: modules.prototype,
      runMain: (file: string) => modules.runMain(file),
      createRequire: (url: string) => modules.requireFrom(fileURLToPath(url)),
      syncBuiltinESMExports() {},
    },
  };
}

export function globalsOf({ process, setImmediate, clearImmediate }: NodeProcess): Record<string, unknown> {
  let indent = '';
  const printer =
    (name: 'stdout' | 'stderr') =>
    (...values: unknown[]): void => {
      const text = format(...values);
      Reflect.get(process, name).write(`${indent}${text.replaceAll('\n', `\n${indent}`)}\n`);
    };
  const [log, error] = [printer('stdout'), printer('stderr')];
  const console = {
    ...{ log, info: log, debug: log, table: log, error, warn: error, trace: error, clear() {} },
    dir: (value: unknown, options?: object) => log(inspect(value, options)),
    assert: (holds: unknown, ...rest: unknown[]) => holds || error('Assertion failed', ...rest),
    group(...label: unknown[]) {
      if (label.length > 0) log(...label);
      indent += '  ';
    },
    groupEnd() {
      indent = indent.slice(2);
    },
  };
  // The hook defines `__stepgrade` for good, unless it is there already.
  return { process, console, Buffer, setImmediate, clearImmediate, global: globalThis, __stepgrade: undefined };
}
