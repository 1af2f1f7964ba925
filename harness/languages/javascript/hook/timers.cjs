// Makes Node's timers and its ways of telling the time use the clock that jumps.
const timers = require('node:timers');
const promises = require('node:timers/promises');

const { setImmediate } = timers;
/** An endless chain of timers with no delay must let Node become idle, or no line would ever be typed. */
const mostHurried = 50;

/** @param {import('./portable/clock.cjs').Clock} clock @param {(action: () => void) => () => void} carry keeps the context */
function installTimers(clock, carry) {
  let hurried = 0;
  const setter =
    (repeats, real) =>
    (callback, delay, ...args) => {
      if (typeof callback !== 'function') return real(callback);
      const timer = clock.set(
        carry(() => Reflect.apply(callback, timer, args)),
        delay,
        repeats,
      );
      const { due } = timer;
      // A timer with no delay comes before the answer from a file, and does not wait until all else is done.
      if (timer.delay === 1 && !repeats && ++hurried <= mostHurried)
        setImmediate(() => setImmediate(() => clock.fireNext(due)));
      return timer;
    };
  const replacements = {
    setTimeout: setter(false, timers.setTimeout),
    setInterval: setter(true, timers.setInterval),
    clearTimeout: (timer) => clock.clear(timer),
    clearInterval: (timer) => clock.clear(timer),
  };
  const { setTimeout: realSleep } = promises;
  const sleep = (delay, value, { signal, ref = true } = {}) =>
    new Promise((resolve) => {
      const timer = replacements.setTimeout(resolve, delay, value);
      if (!ref) timer.unref();
      // Node's own function makes the error that an abort gives.
      const abort = () => clock.pending.delete(timer.id) && resolve(realSleep(0, value, { signal }));
      if (signal?.aborted) abort();
      signal?.addEventListener('abort', abort, { once: true });
    });
  promises.setTimeout = sleep;
  promises.setInterval = async function* (delay, value, options) {
    for (;;) yield await sleep(delay, value, options);
  };
  promises.scheduler.wait = (delay, options) => sleep(delay, undefined, options);
  replacements.setTimeout[Symbol.for('nodejs.util.promisify.custom')] = sleep;
  const { timeout: realTimeout } = AbortSignal;
  AbortSignal.timeout = (delay) => {
    if (!Number.isInteger(delay) || delay < 0) return realTimeout.call(AbortSignal, delay);
    const controller = new AbortController();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    replacements.setTimeout(() => controller.abort(reason), delay).unref();
    return controller.signal;
  };
  Object.assign(globalThis, replacements);
  Object.assign(timers, replacements);
}

/** @param {import('./portable/clock.cjs').Clock} clock */
function installTime(clock) {
  const { bigint } = process.hrtime;
  const { uptime } = process;
  const second = 1_000_000_000n;
  const nanoseconds = () => bigint() + BigInt(Math.round(clock.look() * 1e6));
  process.hrtime = ([seconds, rest] = [0, 0]) => {
    const since = nanoseconds() - BigInt(seconds) * second - BigInt(rest);
    return [Number(since / second), Number(since % second)];
  };
  process.hrtime.bigint = nanoseconds;
  process.uptime = () => uptime() + clock.look() / 1000;
  const now = performance.now.bind(performance);
  Object.defineProperty(performance, 'now', { value: () => now() + clock.look(), writable: true, configurable: true });
  process.on('worker', () => {
    clock.hasThreads = true;
  });
}

module.exports = { installTimers, installTime };
