// A reporter for node:test, which counts the student's tests as their file runs.
const { Tally } = require('./tally.cjs');

const tally = new Tally();
let isRunning = false;
// It is also loaded by --require, which a process that the tests start must not inherit.
process.execArgv = [];

// A file that crashes or exits before its tests are over has failed.
process.on('exit', (status) => tally.send(!isRunning && status === 0));

/** @param {AsyncIterable<{ type: string, data: any }>} events */
module.exports = async function* report(events) {
  isRunning = true;
  for await (const { type, data } of events) {
    const counts = !data?.skip && !data?.todo;
    if (type === 'test:pass' && counts && data.details.type !== 'suite') tally.passed++;
    if (type === 'test:fail' && counts) tally.fail(data.details.error?.cause, data.file, data.line);
  }
  isRunning = false;
  yield '';
};
