// The top level of the student's main file, which ../instrument.ts opens to us.
const chance = require('./chance.cjs');
const { fromWire, toWire } = require('./values.cjs');
const wire = require('./wire.cjs');

class Scope {
  /** @param {any} job a HookJob */
  constructor(job) {
    this.job = job;
    /** While functions are being loaded, the program must not start. */
    this.loading = 'call' in job;
    this.evaluate = () => undefined;
    this.functions = {};
  }

  /** The main file calls this first. @param {Function} evaluate @param {object} functions */
  enter(evaluate, functions) {
    Object.assign(this, { evaluate, functions });
    for (const name of new Set([...this.job.count, ...this.job.standIns])) {
      if (functions[name]?.hoisted) this.set(name, this.bind(name, evaluate(name)));
      else if (!functions[name] && this.job.standIns.includes(name)) globalThis[name] = this.wrap(name);
    }
  }

  /** Gives the value that a top-level name is to get. @param {string} name @param {unknown} value */
  bind(name, value) {
    if (Object.hasOwn(this.job.variables, name)) return fromWire(this.job.variables[name]);
    const isWatched = this.job.count.includes(name) || this.job.standIns.includes(name);
    return isWatched && typeof value === 'function' ? this.wrap(name, value) : value;
  }

  /** @param {string} name @returns {{ value: unknown } | undefined} */
  get(name) {
    try {
      return { value: this.evaluate(name) };
    } catch {
      return undefined;
    }
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    try {
      this.evaluate(`${name} = __value`, value);
    } catch {
      // A constant got its value through `bind`.
    }
  }

  /** @param {string} name @param {Function} [original] */
  wrap(name, original) {
    const { count, standIns } = this.job;
    function wrapper(...args) {
      if (count.includes(name)) wire.send({ t: 'called', name });
      if (!standIns.includes(name)) return original.apply(this, args);
      const reply = JSON.parse(wire.ask({ t: 'stand-in', name, args: toWire(args) }));
      chance.progress.drawn = Math.max(chance.progress.drawn, reply.drawn);
      if (reply.missingFile)
        throw Object.assign(new Error(`ENOENT: no such file, open '${reply.missingFile}'`), { code: 'ENOENT' });
      for (const [index, arg] of args.entries()) {
        if (Array.isArray(arg)) arg.splice(0, arg.length, ...fromWire(reply.args[index]));
        else if (arg?.constructor === Object) Object.assign(arg, fromWire(reply.args[index]));
      }
      return fromWire(reply.value);
    }
    return Object.defineProperty(wrapper, 'length', { value: original?.length ?? 0 });
  }
}

module.exports = { Scope };
