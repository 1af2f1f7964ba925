// The keyboard and the screen that a program has, by whatever way it reaches them.
const { here } = require('./stack.cjs');
const wire = require('./wire.cjs');

const interrupted = 130;

class Terminal {
  /** @param {import('./portable/loading.cjs').Loading} loading @param {import('./portable/clock.cjs').Clock} clock */
  constructor(loading, clock) {
    Object.assign(this, { loading, clock });
    this.ended = false;
    /** Whether all of the input has come at once, into `left`. */
    this.isPiped = false;
    this.prints = 0;
    /** What was typed, and not yet taken by a read of fewer bytes. */
    this.left = Buffer.alloc(0);
  }

  /** @param {Uint8Array} data */
  print(data) {
    this.clock.looks = 0;
    if (this.loading.active) return this.loading.prints(data.length);
    this.prints++;
    wire.print(data);
  }

  /** @param {object} [at] @param {boolean} [key] @returns {{ line: string } | { end: true } | { signal: 'INT' } | { piped: Buffer }} */
  ask(at = here(), key = undefined) {
    this.loading.starts();
    this.clock.looks = 0;
    const input = this.ended ? { end: true } : wire.read(at, key);
    if ('piped' in input) Object.assign(this, { left: input.piped, isPiped: true });
    this.ended = this.isPiped || 'end' in input;
    return input;
  }

  /** One line, however the input comes. @returns {{ line: string } | { end: true } | { signal: 'INT' }} */
  read() {
    const input = this.ask();
    if (!this.isPiped || this.left.length === 0) return 'piped' in input ? { end: true } : input;
    return { line: String(this.take(Number.POSITIVE_INFINITY, true)).replace(/\r?\n$/, '') };
  }

  /** Ctrl-C. A handler runs when the program next returns to the event loop. */
  interrupt() {
    if (process.listenerCount('SIGINT') === 0) wire.leave(interrupted);
    setImmediate(() => process.emit('SIGINT', 'SIGINT'));
  }

  /** The program would wait for ever. */
  hang() {
    wire.fail({ kind: 'limit', limit: 'cpu', at: wire.lineHere() });
  }

  /**
   * Waits as a read of a descriptor does.
   * @param {number} length at most @param {boolean} [oneLine] @returns {Buffer} empty at the end of input
   */
  take(length, oneLine = false) {
    while (this.left.length === 0) {
      const input = this.ask();
      if ('end' in input) break;
      if ('line' in input) this.left = Buffer.from(`${input.line}\n`);
      else if ('signal' in input) this.interrupt();
    }
    const taken = this.left.subarray(0, Math.min(length, (oneLine && this.left.indexOf(10) + 1) || length));
    this.left = this.left.subarray(taken.length);
    return taken;
  }

  /** The same in raw mode. A program that reads one key gets the first of the line, and no more. @param {number} length */
  takeRaw(length) {
    if (this.left.length > 0) return this.take(length, true);
    const input = this.ask(here(), true);
    if (this.isPiped) return this.take(length, true);
    const keys = Buffer.from('line' in input ? `${input.line}\r` : 'end' in input ? '' : '\x03');
    this.left = length === 1 ? Buffer.alloc(0) : keys.subarray(length);
    return keys.subarray(0, length);
  }

  takeAll() {
    const chunks = [];
    while (chunks.at(-1)?.length !== 0) chunks.push(this.take(Number.POSITIVE_INFINITY));
    return Buffer.concat(chunks);
  }
}

module.exports = { Terminal };
