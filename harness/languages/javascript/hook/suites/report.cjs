// Lists a suite's tests, or tells of each as it runs, whichever framework runs them. See core/model/suite.ts.
const wire = require('../wire.cjs');
const { faultOf, outcomeOf } = require('./outcomes.cjs');

/** Titles are in an id for the patterns of a spec. They may hold the student's values, so only its end tells the test. */
const keyOf = (/** @type {string} */ id) => id.slice(id.lastIndexOf('['));
const skipped = { status: 'skipped' };

class Report {
  /** @param {any} suite a SuiteJob */
  constructor({ file, tests }) {
    Object.assign(this, { file, framework: wire.takeVariable('FRAMEWORK'), isListing: !tests });
    /** The ids of the tests that have no outcome yet, in order. @type {string[]} */
    this.left = tests?.map(({ id }) => id) ?? [];
    this.listed = [];
    this.skipped = new Set();
    /** How many tests each line has made. @type {Map<number | undefined, number>} */
    this.made = new Map();
    this.hasBegun = false;
  }

  /** Only the last test is traced. */
  get isAtLast() {
    return this.hasBegun && this.left.length === 1;
  }

  /** @param {Error} error @returns {number | undefined} the line of the test file at which it was made */
  lineOf(error) {
    return wire.framesOf(error).findLast(({ file }) => file === this.file)?.line;
  }

  /**
   * @param {string[]} titles its groups' and its own @param {number | undefined} line @param {boolean} [isSkipped]
   * @returns {string | undefined} its id, if it is to be run
   */
  add(titles, line, isSkipped) {
    const count = (this.made.get(line) ?? 0) + 1;
    this.made.set(line, count);
    const key = `[${line ?? 0}.${count}]`;
    const span = line && { file: this.file, line, lastLine: line };
    this.listed.push({ id: titles.join('::') + key, name: titles.join(' > '), span });
    const id = this.left.find((other) => keyOf(other) === key);
    if (isSkipped) this.skipped.add(id);
    return isSkipped ? undefined : id;
  }

  /** The file is loaded. A test begins when the one before it is over, so that a hang in its hooks is its own. */
  goOn() {
    if (this.isListing) wire.send({ t: 'listed', framework: this.framework, tests: this.listed });
    const [id] = this.left;
    if (id === undefined) return wire.leave(0);
    this.hasBegun = true;
    wire.send({ t: 'test', id });
    if (this.skipped.has(id)) this.end(id, skipped);
  }

  /** @param {string | undefined} id @param {object} outcome */
  end(id, outcome) {
    if (!this.left.includes(id)) return;
    wire.finish();
    this.left = this.left.filter((other) => other !== id);
    wire.send({ t: 'test', id });
    wire.send({ t: 'outcome', id, ...outcome });
    this.goOn();
  }

  /** @param {string | undefined} id */
  passes(id) {
    this.end(id, { status: 'passed' });
  }

  /** @param {string | undefined} id */
  skips(id) {
    this.end(id, skipped);
  }

  /** @param {string | undefined} id @param {unknown} error */
  fails(id, error) {
    this.end(id, outcomeOf(error, this.file));
  }

  /** @param {unknown} error */
  doesNotLoad(error) {
    wire.fail({ ...faultOf(error, this.isListing), loading: true });
  }
}

module.exports = { Report };
