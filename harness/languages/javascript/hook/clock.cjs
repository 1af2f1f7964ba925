// Timers that keep their order and take no time.
const timers = require('node:timers');
const promises = require('node:timers/promises');

const pending = new Map();
const realNow = Date.now;
const realWait = Atomics.wait;
const busyAfter = 1000;
let passed = 0;
let lastId = 0;
let looks = 0;

class Timer {
  /** @param {Function} callback @param {unknown} delay @param {unknown[]} args @param {boolean} repeats */
  constructor(callback, delay, args, repeats) {
    if (typeof callback !== 'function') throw new TypeError('The "callback" argument must be of type function.');
    Object.assign(this, { callback, delay: Math.max(1, Number(delay) || 1), args, repeats, id: ++lastId, held: true });
    this.refresh();
  }
  refresh() {
    this.due = passed + this.delay;
    pending.delete(this.id);
    pending.set(this.id, this);
    return this;
  }
  ref() {
    return Object.assign(this, { held: true });
  }
  unref() {
    return Object.assign(this, { held: false });
  }
  hasRef() {
    return this.held;
  }
  [Symbol.toPrimitive]() {
    return this.id;
  }
}

/** @param {boolean} repeats whether to look for intervals, or for timeouts */
const isWaitingFor = (repeats) => [...pending.values()].some((timer) => timer.held && timer.repeats === repeats);

function fireNext() {
  const timer = [...pending.values()].reduce((first, other) => (other.due < first.due ? other : first));
  passed = Math.max(passed, timer.due);
  if (timer.repeats) timer.refresh();
  else pending.delete(timer.id);
  timer.callback(...timer.args);
}

function install() {
  const clear = (timer) => void pending.delete(Number(timer));
  const replacements = {
    setTimeout: (callback, delay, ...args) => new Timer(callback, delay, args, false),
    setInterval: (callback, delay, ...args) => new Timer(callback, delay, args, true),
    clearTimeout: clear,
    clearInterval: clear,
  };
  promises.setTimeout = (delay, value) => new Promise((resolve) => new Timer(resolve, delay, [value], false));
  replacements.setTimeout[Symbol.for('nodejs.util.promisify.custom')] = promises.setTimeout;
  Object.assign(globalThis, replacements);
  Object.assign(timers, replacements);
  // A loop that does nothing but look at the clock is a sleep too.
  Date.now = () => {
    if (++looks > busyAfter) passed += 10;
    return realNow() + passed;
  };
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], made),
  });
  Atomics.wait = (array, index, value, delay) => {
    if (Number.isFinite(delay)) passed += delay;
    return realWait(array, index, value, Number.isFinite(delay) ? 0 : delay);
  };
}

module.exports = { install, isWaitingFor, fireNext };
