// Node says when it has nothing left to do. The program then waits: for a line, or for a timer.
const { setImmediate, setInterval } = require('node:timers');

/** Timers may lead to a prompt, or may go on for ever. After this many in a row that print nothing, it is the latter. */
const mostTicks = 500;
const beatMs = 50;

class Idle {
  /** @param {import('./streams.cjs').Streams} streams @param {import('./portable/clock.cjs').Clock} clock */
  constructor(streams, clock) {
    Object.assign(this, { streams, clock });
    this.ticks = 0;
    this.prints = 0;
    this.beats = 0;
    /** @type {(() => void) | undefined} */
    this.onSettled = undefined;
    // A server or a child process keeps Node from ever being idle. Beside those, timers go by the real time.
    setInterval(() => this.beat(), beatMs).unref();
  }

  /** Resolves when all that the program has set going is done, but for listening to input that it has not asked for. */
  settled() {
    this.ticks = 0;
    return new Promise((resolve) => {
      this.onSettled = resolve;
    });
  }

  /** @returns {boolean} whether the program goes on */
  advance() {
    const next = this.next();
    this.beats = 0;
    if (next) setImmediate(next);
    return next !== undefined;
  }

  /** @returns {(() => void) | undefined} */
  next() {
    const { streams, clock, onSettled } = this;
    const { isListening, prompted } = streams;
    if (this.prints !== streams.terminal.prints) this.ticks = 0;
    this.prints = streams.terminal.prints;
    const isEndless = (isListening || onSettled) && this.ticks >= mostTicks;
    if (clock.isWaiting() && !isEndless && !(isListening && prompted)) {
      this.ticks++;
      return () => clock.fireNext();
    }
    this.ticks = 0;
    if (isListening && (prompted || !onSettled)) return () => streams.deliver();
    this.onSettled = undefined;
    return onSettled;
  }

  beat() {
    // A single beat may only have been held up by the program's own work.
    if (++this.beats < 2) return;
    const { clock } = this;
    if (process.getActiveResourcesInfo().some((kind) => kind.startsWith('FSReq'))) return;
    if (this.streams.isListening && this.streams.prompted) return this.streams.deliver();
    const until = clock.passed + beatMs;
    const fire = () => {
      if (clock.fireNext(until)) setImmediate(fire);
      else clock.passed = Math.max(clock.passed, until);
    };
    if (clock.isWaiting()) fire();
    // A server never finishes, so it is not waited for.
    else if (process.getActiveResourcesInfo().includes('TCPServerWrap')) this.next()?.();
  }
}

module.exports = { Idle };
