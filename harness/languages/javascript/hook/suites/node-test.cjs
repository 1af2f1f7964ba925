// What the course's tests get for node:test: the real thing, which is given only the tests that are to be run.
const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { Readable } = require('node:stream');
const real = require('node:test');
const { pathToFileURL } = require('node:url');
const wire = require('../wire.cjs');

/** @typedef {{ titles: string[], isSkipped?: boolean, isTest?: boolean }} Group */
/** @type {AsyncLocalStorage<Group>} */
const groups = new AsyncLocalStorage();
/** @type {{ id: string, titles: string[] }[]} */
const wanted = [];
/** @type {import('./report.cjs').Report} */
let report;
/** The bodies of groups, while tests are listed. */
const bodies = [];
/** Of the running test's own subtests. */
let firstError;

const current = () => groups.getStore() ?? { titles: [] };
const wantedIn = (titles) => wanted.filter((test) => titles.every((title, at) => test.titles[at] === title));
/** @param {string[]} titles @returns the tests of that group that are still to be run */
const leftIn = (titles) => wantedIn(titles).filter(({ id }) => report.left.includes(id));
/** A function's number of parameters tells node:test whether it takes a callback, and a proxy keeps that. */
const within = (group, body) =>
  body &&
  new Proxy(body, { apply: (target, self, args) => groups.run(group, () => Reflect.apply(target, self, args)) });

/** @param {(title: string, options: object, body: Function | undefined, group: Group) => unknown} declare */
function declaring(declare) {
  const marked =
    (marks) =>
    (...args) => {
      const body = args.find((arg) => typeof arg === 'function');
      // Node 24 leaves out a test whose `only` is false.
      const options = { ...args.find((arg) => typeof arg === 'object'), ...marks, concurrency: false, only: undefined };
      const title = typeof args[0] === 'string' ? args[0] : body?.name || '<anonymous>';
      const { titles, isSkipped } = current();
      const group = { titles: [...titles, title], isSkipped: Boolean(isSkipped || options.skip || options.todo) };
      return Promise.resolve(declare(title, options, body, group));
    };
  return Object.assign(marked({}), { skip: marked({ skip: true }), todo: marked({ todo: true }), only: marked({}) });
}

const test = declaring((title, options, body, group) => {
  if (current().isTest) return real.test(title, options, body);
  const id = report.add(group.titles, report.lineOf(new Error()), group.isSkipped);
  if (id === undefined) return undefined;
  wanted.push({ id, titles: group.titles });
  return real.test(title, options, within({ ...group, isTest: true }, body));
});

const describe = declaring((title, options, body, group) => {
  if (current().isTest) return real.describe(title, options, body);
  if (report.isListing || group.isSkipped) return void bodies.push(within(group, body)?.({ name: title }));
  return real.describe(title, options, within(group, body));
});

/** A group with no test to run needs no setting up. */
const hook = (name) => (body, options) => {
  const { titles, isSkipped, isTest } = current();
  if (report.isListing || isSkipped) return;
  const isNeeded = () => isTest || titles.length === 0 || wantedIn(titles).length > 0;
  real[name](
    new Proxy(body, { apply: (target, self, args) => (isNeeded() ? Reflect.apply(target, self, args) : args[1]?.()) }),
    options,
  );
};

/** @param {string} type @param {any} data */
function see(type, { name, nesting, file, skip, todo, details }) {
  if (type === 'test:dequeue' && !report.hasBegun) report.goOn();
  if (type !== 'test:complete' || details.error?.failureType === 'cancelledByParent') return;
  const { passed, error } = details;
  const cause = error?.failureType === 'subtestsFailed' ? firstError : (error?.cause ?? error);
  const tests = file === __filename ? leftIn([]).filter(({ titles }) => titles[nesting] === name) : [];
  const [first] = tests;
  if (!first) firstError ??= cause;
  else if (details.type === 'suite') {
    if (error && error.failureType !== 'subtestsFailed' && report.left[0] === first.id)
      for (const { id } of leftIn(first.titles.slice(0, nesting + 1))) report.fails(id, cause);
  } else if (first.titles.length === nesting + 1) {
    firstError = undefined;
    if (skip || todo) report.skips(first.id);
    else if (passed) report.passes(first.id);
    else report.fails(first.id, cause);
  }
}

/** @param {import('./report.cjs').Report} given @param {string} path of the test file */
async function run(given, path) {
  report = given;
  // A reporter hears of a test too late if the next one hangs, so the events are taken as they are emitted.
  const { emit } = Readable.prototype;
  Readable.prototype.emit = function (type, ...args) {
    if (this.constructor.name === 'TestsStream' && /^test:/.test(type)) see(type, args[0]);
    return emit.call(this, type, ...args);
  };
  Object.freeze(assert);
  Object.freeze(assert.strict);
  // Otherwise node:test would cancel every test after one that waits for ever.
  process.on('beforeExit', () => {
    if (!report.hasBegun) return report.goOn();
    const [id] = report.left;
    if (wanted.some((other) => other.id === id)) wire.fail({ kind: 'limit', limit: 'idle' });
    wire.leave(0);
  });
  try {
    await import(pathToFileURL(path).href);
    for (const body of bodies) await body;
  } catch (error) {
    report.doesNotLoad(error);
  }
  if (!report.hasBegun) report.goOn();
}

// Each on a line of its own, which is how `import` finds them.
module.exports = Object.assign(test, { snapshot: real.snapshot, assert: real.assert });
module.exports.test = test;
module.exports.it = test;
module.exports.describe = describe;
module.exports.suite = describe;
module.exports.before = hook('before');
module.exports.after = hook('after');
module.exports.beforeEach = hook('beforeEach');
module.exports.afterEach = hook('afterEach');
module.exports.mock = real.mock;
module.exports.runSuite = run;
