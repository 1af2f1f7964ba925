// Jest's own environment for Node, with a report of each test.
const { report, install } = require('./realm.cjs');

const testsIn = (block) => (block.children ? block.children.flatMap(testsIn) : [block]);
const titlesOf = ({ parent, name }) => (parent ? [...titlesOf(parent), name] : []);

module.exports = function Environment(config, context) {
  const { TestEnvironment } = require(config.projectConfig.testEnvironmentOptions.base);
  const environment = new TestEnvironment(config, context);
  const ids = new Map();
  install(require('node:vm').runInContext('globalThis', environment.getVmContext()));

  function choose(root) {
    for (const test of testsIn(root)) {
      ids.set(test, report.add(titlesOf(test), report.lineOf(test.asyncError)));
      if (!ids.get(test)) test.mode = 'skip';
      test.concurrent = false;
    }
    report.goOn();
  }

  environment.handleTestEvent = ({ name, test }, state) => {
    if (name === 'setup') environment.global.console = console;
    if (name === 'run_start')
      state.unhandledErrors[0] ? report.doesNotLoad(state.unhandledErrors[0]) : choose(state.rootDescribeBlock);
    if (name === 'test_skip' || name === 'test_todo') report.skips(ids.get(test));
    if (name !== 'test_done') return;
    // An error may be paired with one that was made where the test is written.
    const [error] = test.errors.flat();
    if (test.errors.length > 0) report.fails(ids.get(test), error);
    else report.passes(ids.get(test));
  };
  return environment;
};
