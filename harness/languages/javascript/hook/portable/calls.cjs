// Runs a case's statements on a program that is loaded.
const { toThrown } = require('./errors.cjs');
const { classOf, prototypesOf, resultToWire, toWire } = require('./values.cjs');

const builtIns = new Map([
  ['str', (value) => String(value)],
  ['len', lengthOf],
  ['==', (a, b) => (typeof a?.equals === 'function' ? a.equals(b) : a === b)],
]);
const AsyncFunction = (async () => {}).constructor;
const conversions = [String, Number, Boolean, BigInt, Symbol];
const lastPart = (/** @type {string} */ dotted) => dotted.replace(/.*\./, '');

/** @param {any} value */
function lengthOf(value) {
  const length = value.length ?? value.size;
  if (length !== undefined) return typeof length === 'function' ? length.call(value) : length;
  if (classOf(value) === 'Object') return Object.keys(value).length;
  throw new TypeError(`${classOf(value)} has neither a length nor a size`);
}

/** A case has no `new`. @param {Function} callee @param {string} name @param {unknown} holder @param {unknown[]} args */
function invoke(callee, name, holder, args) {
  const isClass = Object.getOwnPropertyDescriptor(callee, 'prototype')?.writable === false;
  if (isClass && !conversions.includes(callee)) return new callee(...args);
  if (isClass || !callee.prototype || !/(^|\.)[A-Z][^.]*$/.test(name)) return Reflect.apply(callee, holder, args);
  // An ordinary function with a capital is a constructor if it makes use of `this`, or has methods.
  const made = Object.create(callee.prototype);
  const result = Reflect.apply(callee, made, args);
  return result === undefined && Object.keys({ ...made, ...callee.prototype }).length > 0 ? made : result;
}

class Calls {
  /**
   * @param {import('./scope.cjs').Scope} scope
   * @param {unknown} exported by the main file
   * @param {(stem: string) => Promise<unknown>} loadSibling gives what the file of that name exports, if there is one
   * @param {(name: string) => unknown} loadModule gives one of Node's modules
   */
  constructor(scope, exported, loadSibling, loadModule) {
    Object.assign(this, { scope, exported, loadSibling, loadModule, link: scope.link });
    this.own = new Map();
  }

  /** @param {string[]} parts of a dotted name @returns {Promise<{ value: any, used: number } | undefined>} */
  async root([first, second]) {
    const { own, scope } = this;
    const exportIn = (exports, name) => {
      const holder = [exports, exports?.default].find((other) => Object.hasOwn(Object(other), name));
      return holder && { value: holder[name] };
    };
    const near = own.has(first) ? { value: own.get(first) } : (scope.get(first) ?? exportIn(this.exported, first));
    if (near && (second === undefined || own.has(first) || second in Object(near.value))) return { ...near, used: 1 };
    if (second !== undefined) {
      const sibling = await this.loadSibling(first);
      const file = scope.fileNamed(first);
      const inFile = (file && scope.get(second, file)) || exportIn(sibling, second);
      if (inFile) return { ...inFile, used: 2 };
    }
    // `module.exports = function add() {}` makes no variable.
    const only = [this.exported, this.exported?.default].find((other) => other?.name === first && other.call);
    const value = near ? near.value : (only ?? builtIns.get(first) ?? globalThis[first]);
    return near || value !== undefined ? { value, used: 1 } : undefined;
  }

  /** @param {string} dotted @returns {Promise<{ found: boolean, value?: any, holder?: any }>} */
  async find(dotted) {
    const parts = dotted.split('.');
    const root = await this.root(parts);
    if (!root) return { found: false };
    let [value, holder] = [root.value, undefined];
    for (const part of parts.slice(root.used)) {
      if (value === undefined || value === null || !(part in Object(value))) return { found: false, holder: value };
      [value, holder] = [value[part], value];
    }
    return { found: true, value, holder };
  }

  /** @param {string} name @param {any} holder */
  placeOf(name, holder) {
    const last = lastPart(name);
    const types = holder === undefined || holder === null ? [] : prototypesOf(holder).map((type) => type.constructor);
    const methods = [holder, ...types]
      .filter((type) => typeof type === 'function')
      .map(({ name }) => `${name}.${last}`);
    return [...methods, last].map((candidate) => this.scope.placeOf(candidate)).find(Boolean);
  }

  /** @param {string} name @param {any} holder */
  missing(name, holder) {
    const { files, job } = this.scope;
    const names =
      typeof holder === 'object' && holder !== null
        ? [holder, ...prototypesOf(holder).slice(0, -1)].flatMap((type) => Object.getOwnPropertyNames(type))
        : [...(files.get(job.main)?.lines.keys() ?? [])].filter((other) => !other.includes('.'));
    const defined = names.slice(0, 200).map((other) => ({ name: other, at: this.placeOf(other, holder) }));
    return this.link.fail({ kind: 'missing', name, defined: defined.filter((other) => other.name !== lastPart(name)) });
  }

  /** @param {any} argument @returns {Promise<[unknown]>} in a list, so that a promise stays one */
  async evaluate(argument) {
    if (!('name' in argument)) return [this.scope.revive(argument.value)];
    const { found, value, holder } = await this.find(argument.name);
    return found ? [value] : this.missing(argument.name, holder);
  }

  /** @param {any} invocation */
  async call({ callee: name, args }) {
    const { value: callee, holder } = await this.find(name);
    if (typeof callee !== 'function') this.missing(name, holder);
    const values = [];
    for (const argument of args) values.push(...(await this.evaluate(argument)));
    const isOnObject = [...builtIns.values()].includes(callee);
    const at = isOnObject ? this.placeOf(name === 'str' ? 'toString' : name, values[0]) : this.placeOf(name, holder);
    if (at) this.link.send({ t: 'definition', at });
    return invoke(callee, name, holder, values);
  }

  /** @param {string} path @returns {Promise<object>} what `import` and `require` give a case's code */
  async load(path) {
    if (!path.startsWith('./')) return this.loadModule(path);
    const exports = await this.loadSibling(path.replace(/.*\/|\.\w+$/g, ''));
    if (!exports) this.link.fail({ kind: 'missing', name: path.slice(2), defined: [] });
    return { ...exports.default, ...exports, __esModule: true };
  }

  /** Runs a case's `code`, as ../../source/code.ts has made it. @param {any} statement */
  async runCode({ code, loads, calls }) {
    const { own, scope, exported } = this;
    const loaded = new Map();
    for (const path of loads) loaded.set(path, await this.load(path));
    const lookUp = (name) => {
      if (name === 'require') return { value: (path) => loaded.get(path) };
      const holder = [exported, exported?.default].find((other) => Object.hasOwn(Object(other), name));
      return own.has(name) ? { value: own.get(name) } : (scope.get(name) ?? (holder && { value: holder[name] }));
    };
    const names = new Proxy(Object.create(null), {
      has: (_, name) => Boolean(lookUp(name)) || !(name in globalThis),
      get: (_, name) => (typeof name === 'string' ? (lookUp(name) ?? this.missing(name)).value : undefined),
      set: (_, name, value) => Boolean(own.set(name, value)),
    });
    const at = calls.map((name) => scope.placeOf(name)).find(Boolean);
    if (at) this.link.send({ t: 'definition', at });
    return new AsyncFunction('names', `with (names) {${code}\n}`)(names);
  }

  /** @param {any} statement */
  async execute(statement) {
    if ('code' in statement) return [await this.runCode(statement)];
    const [value] = 'callee' in statement ? [await this.call(statement)] : await this.evaluate(statement);
    const [, owner, field] = /^(?:(.*)\.)?(.*)$/.exec(statement.target ?? '');
    if (owner) assignTo(...(await this.evaluate({ name: owner })), field, value);
    else if (field) this.own.set(field, value);
    return [value];
  }

  /** @param {string[]} names */
  async inspect(names) {
    const inspected = [];
    for (const name of names) {
      const { found, value } = await this.find(name);
      if (found) inspected.push([name, toWire(value)]);
    }
    return Object.fromEntries(inspected);
  }

  /** @param {any} statement with `check` */
  async check(statement) {
    let [value, outcome] = [];
    try {
      [value] = await this.execute(statement);
      outcome = resultToWire(value);
    } catch (error) {
      outcome = { raised: toThrown(error, this.link) };
    }
    this.link.send({ t: 'checked', ...outcome, inspected: await this.inspect(statement.check.inspect) });
    return [value];
  }

  /** Runs the statements, as many times as the job says. */
  async run() {
    const { call, repeat } = this.scope.job;
    for (let round = 0; round < repeat; round++) {
      let value;
      for (const statement of call) [value] = await (statement.check ? this.check(statement) : this.execute(statement));
      this.link.send({ t: 'returned', ...resultToWire(value) });
    }
  }
}

/** @param {any} owner @param {string} field @param {unknown} value */
function assignTo(owner, field, value) {
  if (!Reflect.set(owner, field, value)) throw new TypeError(`Cannot set property ${field} of ${classOf(owner)}`);
}

module.exports = { Calls };
