// Runs the top level before a call, and sees which of its statements would start the program.
const { toFault } = require('./errors.cjs');

const mostPrinted = 2 ** 20;

/**
 * @typedef {{ id: string, role: 'binds' | 'last' | 'other' }} Statement
 * @typedef {{ get(): Statement | undefined, set(statement: Statement | undefined): void }} Current
 *   The top-level statement that is running, or that set going what is.
 */

class Loading {
  /** @param {any} job a HookJob @param {import('./link.cjs').Link} link @param {Current} current */
  constructor(job, link, current) {
    Object.assign(this, { link, current, skip: job.skip, leftOut: job.leftOut ?? [] });
    this.active = job.call !== undefined;
    this.hasSkipped = false;
    this.printed = 0;
    /** @type {Statement | undefined} */
    this.latest = undefined;
  }

  /**
   * @param {string} id @param {Statement['role']} role @param {{ file: string, line: number }} at
   * @returns {boolean} whether to leave the statement out
   */
  skips(id, role, at) {
    if (!this.active) return false;
    if (this.leftOut.some(({ file, line }) => file === at.file && line === at.line)) return true;
    if (this.skip.includes(id)) {
      this.hasSkipped = true;
      return true;
    }
    this.latest = { id, role };
    this.current.set(this.latest);
    return false;
  }

  get statement() {
    return this.current.get() ?? this.latest;
  }

  /** The program reads, exits or runs on without end. While it is being loaded, that is its start. */
  starts() {
    if (!this.active || !this.statement) return;
    this.link.send({ t: 'starts', statement: this.statement.id });
    this.link.leave(0);
  }

  /** @param {number} length of some text that was printed, and is dropped */
  prints(length) {
    this.printed += length;
    if (this.printed > mostPrinted) this.starts();
  }

  /** @param {unknown} error that nothing caught @returns {object} the fault, unless it only shows the start */
  crashed(error) {
    const fault = toFault(error, this.link);
    if (!this.active || fault.kind !== 'crash') return fault;
    const isUnloadable = fault.error === 'SyntaxError' || fault.bases?.some((code) => /MODULE_NOT_FOUND/.test(code));
    // What follows the start may need what was left out. And once all is loaded, a last call such as `main()` is the start.
    const isInMain = this.statement?.role === 'last' && fault.frames.some((frame) => frame.function);
    if (!isUnloadable && (this.hasSkipped || isInMain)) this.starts();
    return { ...fault, loading: true };
  }
}

module.exports = { Loading };
