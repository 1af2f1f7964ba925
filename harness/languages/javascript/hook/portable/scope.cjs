// The top levels of the student's files, which ../../source/instrument.ts opens to us.
const { fromThrown } = require('./errors.cjs');
const { copyInto, dataToWire, fromWire, toWire } = require('./values.cjs');

/**
 * @typedef {object} TopLevel
 * @property {string} file
 * @property {Map<string, { get(): unknown, set?(value: unknown): void }>} names
 * @property {Map<string, number>} lines Where each function, class and `Class.method` is defined.
 */

const stemOf = (/** @type {string} */ file) => file.replace(/.*\/|\.\w+$/g, '');

class Scope {
  /**
   * @param {any} job a HookJob
   * @param {import('./link.cjs').Link} link
   * @param {import('./loading.cjs').Loading} loading
   * @param {import('./chance.cjs').Chance} chance
   */
  constructor(job, link, loading, chance) {
    Object.assign(this, { job, link, loading, chance });
    /** @type {Map<string, TopLevel>} */
    this.files = new Map();
    this.watched = new Set([...job.count, ...job.standIns]);
    this.wrappers = new WeakSet();
    this.builtIn = new Set(Object.keys(globalThis));
    this.classNamed = (name) =>
      [...this.files.keys()].map((file) => this.get(name, file)?.value).find(Boolean) ?? globalThis[name];
  }

  /** A file is about to run. @param {string} file @param {any[][]} names @param {[string, number][]} lines */
  enter(file, names, lines) {
    const accessors = new Map(names.map(([name, get, set]) => [name, { get, set }]));
    this.files.set(file, { file, names: accessors, lines: new Map(lines) });
    for (const [name, { set }] of accessors) {
      const value = this.watched.size > 0 && set ? this.get(name, file)?.value : undefined;
      // A declared function exists before any statement runs.
      if (typeof value === 'function') set(this.bind([file, name], value));
    }
    if (file !== this.job.main) return;
    for (const name of this.job.standIns) if (!accessors.has(name)) globalThis[name] = this.watch(name, undefined);
  }

  /** @param {[string, string]} where a file, and a top-level name @param {unknown} value @returns what it is to hold */
  bind([file, name], value) {
    const dotted = `${stemOf(file)}.${name}`;
    const pinned = (file === this.job.main ? [name, dotted] : [dotted]).find((key) =>
      Object.hasOwn(this.job.variables, key),
    );
    if (pinned) return this.revive(this.job.variables[pinned], value);
    const watched = [name, dotted].find((key) => this.watched.has(key));
    return watched && typeof value === 'function' && !this.wrappers.has(value) ? this.watch(watched, value) : value;
  }

  /** @param {unknown} value as the harness sent it @param {unknown} [like] */
  revive(value, like) {
    return fromWire(value, this.classNamed, like);
  }

  /** @param {string} name @returns {{ value: unknown } | undefined} */
  get(name, file = this.job.main) {
    const accessor = this.files.get(file)?.names.get(name);
    try {
      return accessor && { value: accessor.get() };
    } catch {
      // Its declaration has not run yet.
      return undefined;
    }
  }

  /** @param {string} stem a file's name, without folder or ending @returns {string | undefined} */
  fileNamed(stem) {
    return [...this.files.keys()].find((file) => stemOf(file) === stem);
  }

  /** Gives top-level variables these values. A constant stays the object that it is. @param {object} variables */
  assign(variables) {
    for (const [dotted, wire] of Object.entries(variables)) {
      const [name, stem] = dotted.split('.').reverse();
      const file = stem ? this.fileNamed(stem) : this.job.main;
      const accessor = this.files.get(file)?.names.get(name);
      const old = this.get(name, file);
      const value = this.revive(wire, old?.value);
      if (!accessor && !stem) globalThis[name] = value;
      else if (old && accessor.set) accessor.set(value);
      else copyInto(old?.value, value);
    }
  }

  /** The main file's top-level variables that hold data. */
  data() {
    const names = [...(this.files.get(this.job.main)?.names.keys() ?? [])].filter((name) => this.get(name));
    // In a script, a variable that is assigned and never declared is a global one.
    const undeclared = Object.keys(globalThis).filter((name) => !this.builtIn.has(name));
    const entries = [...undeclared, ...names].map((name) => [
      name,
      dataToWire(names.includes(name) ? this.get(name).value : globalThis[name]),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /** Where a function, class or `Class.method` is defined, the main file first. @param {string} name */
  placeOf(name) {
    const top = [this.files.get(this.job.main), ...this.files.values()].find((other) => other?.lines.has(name));
    return top && { file: top.file, line: top.lines.get(name) };
  }

  /** @param {string} name @param {Function | undefined} original @returns {Function} */
  watch(name, original) {
    const { job, link, loading } = this;
    const isCounted = job.count.includes(name);
    // While loading, only the student's own code can show where the program starts.
    const isReplaced = () => job.standIns.includes(name) && (!loading.active || loading.statement?.role === 'binds');
    const missing = () => {
      throw new ReferenceError(`${name} is not defined`);
    };
    const isAsync = original?.[Symbol.toStringTag] === 'AsyncFunction';
    const wrapper = new Proxy(original ?? missing, {
      apply: (target, self, args) => {
        if (isCounted) link.send({ t: 'called', name });
        if (!isReplaced()) return Reflect.apply(target, self, args);
        return isAsync ? new Promise((resolve) => resolve(this.standIn(name, args))) : this.standIn(name, args);
      },
      construct: (target, args, made) => {
        if (isCounted) link.send({ t: 'called', name });
        return Reflect.construct(target, args, made);
      },
    });
    this.wrappers.add(wrapper);
    return wrapper;
  }

  /** @param {string} name @param {unknown[]} args */
  standIn(name, args) {
    const { link, chance } = this;
    const reply = JSON.parse(link.ask({ t: 'stand-in', name, args: args.map(toWire), variables: this.data() }));
    chance.drawn = Math.max(chance.drawn, reply.drawn);
    for (const [index, arg] of args.entries()) copyInto(arg, this.revive(reply.args[index], arg));
    this.assign(reply.variables);
    if (reply.exit !== undefined) link.exit(reply.exit);
    if (reply.raised) throw fromThrown(reply.raised, this.classNamed);
    return this.revive(reply.value);
  }
}

module.exports = { Scope };
