// Counts a student's own tests, whichever tool runs them.
const { fileOf, framesOf } = require('./stack.cjs');
const wire = require('./wire.cjs');

const { main } = JSON.parse(wire.takeVariable('JOB'));

class Tally {
  passed = 0;
  failed = 0;
  /** @type {{ file: string, line: number } | undefined} */
  at = undefined;

  /** @param {unknown} error @param {string} [path] and @param {number} [line] of the test */
  fail(error, path, line) {
    this.failed++;
    const thrownAt = framesOf(error).findLast(({ file }) => file === main)?.line;
    const testAt = path && fileOf(path) === main ? line : undefined;
    if (thrownAt ?? testAt) this.at ??= { file: main, line: thrownAt ?? testAt };
  }

  /** @param {boolean} isSound false if something went wrong outside any test */
  send(isSound) {
    wire.send({ t: 'tested', passed: this.passed, failed: this.failed || (isSound ? 0 : 1), at: this.at });
  }
}

module.exports = { Tally, main };
