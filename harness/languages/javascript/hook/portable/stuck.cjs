// Proves that a loop can never end: it comes back to the very same state. ../../source/stuck.ts has made sure that
// the loop runs no code but its own, so long as its values hold none. At the first doubt, it runs on to the limit.
const { isProxy } = require('./proxies.cjs');
const { Viewer } = require('./seen.cjs');

/** `passes` are watched in a row, and then many more go by. `work` is for the whole run, in values that are looked at. */
const most = { passes: 64, between: 2 ** 29, work: 300_000, parts: 20_000, named: 3 };
const never = 0;
const doubt = Symbol('doubt');
const { getOwnPropertyDescriptor, getPrototypeOf, is } = Object;
/** The language calls these without their being named. */
const unnamedMethods = ['toString', 'valueOf', 'toLocaleString', 'exec'];

const areSame = (a, b) => a.length === b.length && a.every((item, index) => is(item, b[index]));
const isObject = (value) => Object(value) === value;

class Watcher {
  /** @param {import('./scope.cjs').Scope} scope */
  constructor(scope) {
    this.scope = scope;
    // The reference answers for a stand-in, and what it keeps cannot be seen.
    this.work = scope.job.standIns.length > 0 ? 0 : most.work;
  }

  /**
   * @param {any} watch what is kept for this run of the loop
   * @param {{ at: object, names: string[], deciding: string[], methods: string[] }} loop
   * @param {unknown[] | undefined} values of its names, as a pass begins
   * @returns {number} after how many passes to look again
   */
  look(watch, loop, values) {
    this.work -= 10;
    if (!values || this.work < 0) return never;
    // Most loops count something, and that is cheap to see.
    const plain = values.map((value) => (isObject(value) ? doubt : value));
    if (!watch.plain) Object.assign(watch, { plain, passes: 0, state: undefined });
    else if (watch.state) watch.since.push(values);
    try {
      if (watch.passes > 0 && areSame(plain, watch.plain)) this.compare(watch, loop, values);
    } catch (error) {
      if (error === doubt || error instanceof RangeError) return never;
      throw error;
    }
    if (++watch.passes < most.passes) return 1;
    watch.plain = undefined;
    watch.between = Math.min(4 * (watch.between ?? 1024), most.between);
    return watch.between;
  }

  compare(watch, loop, values) {
    const { link, loading } = this.scope;
    const state = this.stateOf(values, loop.methods);
    if (!watch.state) Object.assign(watch, { state, since: [values], printed: link.printed() });
    else if (areSame(state, watch.state)) {
      loading.starts();
      // The limit is the one that it would have come to.
      const limit = link.printed() > watch.printed ? 'output' : 'cpu';
      link.fail({ kind: 'limit', limit, at: loop.at, stuck: { unchanged: this.unchanged(loop, watch.since) } });
    } else if (watch.since.length > most.passes / 4) {
      // The state that was kept may lie before the cycle.
      watch.state = undefined;
    }
  }

  /** @param {unknown[][]} passes the values at each pass of the cycle, and at its first again */
  unchanged({ names, deciding }, passes) {
    const viewer = new Viewer((name) => this.scope.placeOf(name));
    const steady = deciding.flatMap((name) => {
      const [value, ...later] = passes.map((values) => values[names.indexOf(name)]);
      // In a longer cycle, an object may have been changed and changed back.
      const isSteady = isObject(value) ? later.length === 1 : later.every((other) => is(other, value));
      return isSteady ? [{ name, text: viewer.see(value).text }] : [];
    });
    return steady.slice(0, most.named);
  }

  /** All that can be reached from these values, as a list that is the same for the same state. */
  stateOf(values, methods) {
    const state = [];
    const numbers = new Map([Object, Array, Map, Set].map(({ prototype }, index) => [prototype, index]));
    const builtIn = numbers.size;
    const add = (value) => {
      if (--this.work < 0 || state.length > most.parts || typeof value === 'function' || isProxy(value)) throw doubt;
      if (isObject(value) && !numbers.has(value)) numbers.set(value, numbers.size);
      state.push(typeof value, isObject(value) && value !== null ? numbers.get(value) : value);
    };
    values.forEach(add);
    for (const [object, number] of numbers) {
      if (number < builtIn) continue;
      const parent = getPrototypeOf(object);
      add(parent);
      if (Array.isArray(object) && object.length > most.parts) throw doubt;
      if (ArrayBuffer.isView(object)) throw doubt;
      const keys = Reflect.ownKeys(object);
      state.push(Array.isArray(object), keys.length);
      for (const key of keys) {
        const { value, get, set } = getOwnPropertyDescriptor(object, key);
        // The classes of the language's own, whose objects keep more than can be read, all have one of these.
        if (get || set || typeof key === 'symbol' || unnamedMethods.includes(key)) throw doubt;
        state.push(key);
        if (typeof value === 'function' && !methods.includes(key)) state.push(value);
        else add(value);
      }
      if (parent === Map.prototype || parent === Set.prototype) {
        state.push(object.size);
        for (const entry of object.entries()) entry.forEach(add);
      }
    }
    return state;
  }
}

module.exports = { Watcher };
