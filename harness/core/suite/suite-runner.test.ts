import { expect, test } from 'vitest';
import { createJob } from '../model/job.js';
import { createRecording } from '../model/recording.js';
import { withSuites } from './suite-runner.js';

/** Traces the last of three tests. `statusOf` gets the tests of a run. Gives what each traced run held, and the trace. */
async function traceLast(statusOf) {
  const traced = [];
  const runner = withSuites({
    close: async () => {},
    async run({ suite, trace }) {
      const ids = suite.tests.map(({ id }) => id).join('');
      if (trace) traced.push(ids);
      const tests = suite.tests.map(({ id }) => ({ id, from: 0, outcome: { status: statusOf(ids) } }));
      return { ...createRecording({ kind: 'returned' }), suite: tests, trace: trace && ids };
    },
  });
  const suite = { file: 'test.py', tests: [{ id: 'a' }, { id: 'b' }, { id: 'c' }] };
  const { trace } = await runner.run(createJob({ suite, test: 'c', trace: {} }), () => undefined);
  return { traced, trace };
}

test('a test that fails alike by itself is traced by itself', async () => {
  expect(await traceLast(() => 'failed')).toEqual({ traced: ['c'], trace: 'c' });
});

test('a test that fails only after others is traced after them', async () => {
  const statusOf = (ids) => (ids === 'c' ? 'passed' : 'failed');
  expect(await traceLast(statusOf)).toEqual({ traced: ['c', 'abc'], trace: 'abc' });
});
