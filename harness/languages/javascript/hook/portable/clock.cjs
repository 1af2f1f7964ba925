// A clock that jumps, so that timers keep their order and take no time.
const { now: realNow } = Date;
/** A loop that does nothing but look at the clock is a sleep too. */
const busyAfter = 1000;
const longestDelay = 2 ** 31 - 1;
// Node has it, and some browsers do not.
Symbol.dispose ??= Symbol.for('nodejs.dispose');

class Timer {
  /** @param {Clock} clock @param {() => void} action @param {unknown} delay @param {boolean} repeats */
  constructor(clock, action, delay, repeats) {
    const wanted = Math.trunc(Number(delay));
    Object.assign(this, { clock, action, repeats, id: ++clock.lastId, held: true });
    this.delay = wanted >= 1 && wanted <= longestDelay ? wanted : 1;
    this.refresh();
  }
  refresh() {
    this.due = this.clock.passed + this.delay;
    this.close();
    this.clock.pending.set(this.id, this);
    return this;
  }
  close() {
    this.clock.pending.delete(this.id);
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
  [Symbol.dispose]() {
    this.close();
  }
  [Symbol.toPrimitive]() {
    return this.id;
  }
}

class Clock {
  /** @param {number} [start] With it, only the program's own waiting moves the date. */
  constructor(start) {
    this.start = start;
    /** @type {Map<number, Timer>} */
    this.pending = new Map();
    this.passed = 0;
    this.lastId = 0;
    this.looks = 0;
  }

  /** @returns {number} the milliseconds that were jumped over */
  look() {
    if (++this.looks > busyAfter) this.passed++;
    return this.passed;
  }

  now() {
    return (this.start ?? realNow()) + this.look();
  }

  /** @param {() => void} action @param {unknown} delay @param {boolean} repeats */
  set(action, delay, repeats) {
    return new Timer(this, action, delay, repeats);
  }

  /** @param {unknown} timer */
  clear(timer) {
    this.pending.delete(Number(timer));
  }

  /** Whether a timer keeps the program alive. */
  isWaiting() {
    return [...this.pending.values()].some(({ held }) => held);
  }

  /** Jumps to the next timer and runs it. @param {number} [until] @returns {boolean} whether there was one by then */
  fireNext(until = Number.POSITIVE_INFINITY) {
    let next;
    for (const timer of this.pending.values()) if (timer.due <= until && !(next?.due <= timer.due)) next = timer;
    if (!next) return false;
    this.passed = Math.max(this.passed, next.due);
    this.looks = 0;
    if (next.repeats) next.refresh();
    else next.close();
    next.action();
    return true;
  }

  /** Makes the language's own ways of telling the time and of waiting use this clock. */
  install() {
    const RealDate = Date;
    Date.now = () => this.now();
    globalThis.Date = new Proxy(RealDate, {
      construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [this.now()], made),
      apply: () => String(new RealDate(this.now())),
    });
    RealDate.prototype.constructor = Date;

    const { wait } = Atomics;
    Atomics.wait = (array, index, value, delay) => {
      // Where there are other threads, one of them may be about to end the wait.
      const isSleep = Number.isFinite(delay) && !this.hasThreads;
      if (isSleep) this.passed += Math.max(0, delay);
      return wait(array, index, value, isSleep ? 0 : delay);
    };

    if (this.start === undefined) return;
    const formats = Intl.DateTimeFormat.prototype;
    const { get } = Object.getOwnPropertyDescriptor(formats, 'format');
    const { formatToParts } = formats;
    Object.defineProperty(formats, 'format', {
      get() {
        return (date = Date.now()) => get.call(this)(date);
      },
    });
    formats.formatToParts = function (date = Date.now()) {
      return formatToParts.call(this, date);
    };
  }
}

module.exports = { Clock };
