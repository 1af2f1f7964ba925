/** `require` and `import()`, for the hook and the program alike. */
import { dirname, resolve } from 'pathe';
import { textOf } from '../../../core/model/file.js';
import type { Disk } from './disk.js';

type Wrapper = (...args: unknown[]) => Promise<void> | undefined;

interface Module {
  exports: unknown;
  /** For an ES module: settles when its top level has run. */
  loading?: Promise<void> | undefined;
}

const compiled = new Map<string, { code: string; wrapper: Wrapper }>();
// biome-ignore lint/security/noGlobalEval: running a program is this file's job, and eval alone keeps its line numbers
const evaluate: (code: string) => Wrapper = globalThis.eval;

function compile(path: string, code: string, isModule: boolean): Wrapper {
  const known = compiled.get(path);
  if (known?.code === code) return known.wrapper;
  const body = code.replace(/^\uFEFF?#!/, '//').replace(/(?<![.\w$])import\(/g, '__import(');
  const head = isModule
    ? `${/\bawait\b/.test(code) ? 'async ' : ''}function(__import,__exports,__require,__meta)`
    : 'function(__import,exports,require,module,__filename,__dirname)';
  const wrapper = evaluate(`(${head}{${body}\n})\n//# sourceURL=${encodeURI(path)}`);
  compiled.set(path, { code, wrapper });
  return wrapper;
}

export class Modules {
  /** The modules that are no files, by name. */
  given: Record<string, unknown> = {};
  private readonly loaded = new Map<string, Module>();
  private main: string | undefined;

  /** `own` has the texts of the hook and of the packages for input. */
  constructor(
    private readonly disk: Disk,
    private readonly own: Map<string, string>,
    private readonly esModules: Set<string>,
  ) {}

  /** Node's `Module.prototype`, whose `require` the hook wraps. */
  readonly prototype = {
    require: (name: string, from: string): unknown => {
      const plain = name.replace(/^node:/, '');
      return Object.hasOwn(this.given, plain) ? this.given[plain] : this.load(this.find(name, from)).exports;
    },
  };

  runMain(path: string): void {
    this.main = path;
    this.load(path);
  }

  requireFrom(from: string): (name: string) => unknown {
    return Object.defineProperty((name: string) => this.prototype.require(name, from), 'main', {
      get: () => this.loaded.get(this.main ?? ''),
    });
  }

  load(path: string): Module {
    const known = this.loaded.get(path);
    if (known) return known;
    const module: Module = { exports: {} };
    const [code, require] = [this.textAt(path) ?? '', this.requireFrom(path)];
    const load = (name: string): Promise<unknown> => this.import(name, path);
    this.loaded.set(path, module);
    if (path.endsWith('.json')) module.exports = JSON.parse(code);
    else if (this.esModules.has(path)) {
      const meta = { url: `file://${path}`, filename: path, dirname: dirname(path) };
      module.loading = compile(path, code, true)(load, module.exports, require, meta);
    } else compile(path, code, false).call(module.exports, load, module.exports, require, module, path, dirname(path));
    return module;
  }

  private async import(address: string, from: string): Promise<unknown> {
    const name = address.replace(/^file:\/\//, '');
    const exports = this.prototype.require(name, from) as object;
    const path = /^[./]/.test(name) ? this.find(name, from) : '';
    await this.loaded.get(path)?.loading;
    return this.esModules.has(path) ? exports : { ...exports, default: exports };
  }

  private textAt(path: string): string | undefined {
    const data = this.own.has(path) ? undefined : this.disk.read(path);
    return data ? textOf(data) : this.own.get(path);
  }

  private find(name: string, from: string): string {
    const stem = /^[./]/.test(name) ? resolve(dirname(from), name) : `/node_modules/${name}`;
    const paths = ['', '.js', '.json', '/index.js'].map((ending) => stem + ending);
    const found = paths.find((path) => this.textAt(path) !== undefined);
    if (found) return found;
    throw Object.assign(new Error(`Cannot find module '${name}'`), { code: 'MODULE_NOT_FOUND' });
  }
}
