// vitest's own runner, which is loaded in its worker, with a report of each test.
import * as vitest from 'vitest';

const Module = process.getBuiltinModule('node:module');
const { report, install } = Module.createRequire(import.meta.url)('./realm.cjs');
// Before vitest 4.1, it has a path of its own.
const older = 'vitest/runners';
const Runner = vitest.TestRunner ?? (await import(older)).VitestTestRunner;

const testsIn = (task) => (task.tasks ? task.tasks.flatMap(testsIn) : [task]);
const titlesOf = (task) => [...(task.suite ? titlesOf(task.suite) : []), task.name];
const isSkipped = (task) => task.mode !== 'run' || Boolean(task.suite && isSkipped(task.suite));

export default class extends Runner {
  ids = new Map();

  constructor(config) {
    super(config);
    install(globalThis);
  }

  onCollected([file]) {
    if (file.result?.errors) return report.doesNotLoad(file.result.errors[0]);
    for (const test of testsIn(file))
      this.ids.set(test, report.add(titlesOf(test), test.location?.line, isSkipped(test)));
    const leaveOut = (task) => {
      if (!testsIn(task).some((test) => this.ids.get(test))) task.mode = 'skip';
      task.concurrent = false;
      task.tasks?.forEach(leaveOut);
    };
    leaveOut(file);
    report.goOn();
  }

  onAfterRunTask(test) {
    super.onAfterRunTask(test);
    const { state, errors = [] } = test.result;
    if (state === 'pass') report.passes(this.ids.get(test));
    else if (state === 'fail') report.fails(this.ids.get(test), errors[0]);
    else report.skips(this.ids.get(test));
  }

  async onAfterRunSuite(suite) {
    await super.onAfterRunSuite(suite);
    const [error] = suite.result?.errors ?? [];
    for (const test of testsIn(suite))
      error ? report.fails(this.ids.get(test), error) : report.skips(this.ids.get(test));
  }
}
