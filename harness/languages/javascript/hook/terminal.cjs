// The keyboard and the screen that a program has, by whatever way it reaches them.
const { here } = require('./stack.cjs');
const wire = require('./wire.cjs');

const interrupted = 130;

class Terminal {
  /** @param {import('./portable/loading.cjs').Loading} loading @param {import('./portable/clock.cjs').Clock} clock */
  constructor(loading, clock) {
    Object.assign(this, { loading, clock });
    this.ended = false;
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

  /** @param {object} [at] @returns {{ line: string } | { end: true } | { signal: 'INT' }} */
  read(at = here()) {
    this.loading.starts();
    this.clock.looks = 0;
    const input = this.ended ? { end: true } : wire.read(at);
    this.ended = 'end' in input;
    return input;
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

  /** Waits as a read of a descriptor does. @param {number} length at most @returns {Buffer} empty at the end of input */
  take(length) {
    while (this.left.length === 0) {
      const input = this.read();
      if ('end' in input) break;
      if ('line' in input) this.left = Buffer.from(`${input.line}\n`);
      else this.interrupt();
    }
    const taken = this.left.subarray(0, length);
    this.left = this.left.subarray(taken.length);
    return taken;
  }

  /** The same in raw mode. A program that reads one key gets the first of the line, and no more. @param {number} length */
  takeRaw(length) {
    if (this.left.length > 0) return this.take(length);
    const input = this.read();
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
