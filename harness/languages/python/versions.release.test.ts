import { describe } from 'vitest';
import { expectConformance } from '../../testing/conformance.js';
import { testWith } from '../../testing/tools.js';
import { testBasics } from './testing/basics.js';
import { testCalls } from './testing/calls.js';
import { testLoading } from './testing/loading.js';
import { condaPython } from './testing/pythons.js';
import { testTracing } from './testing/tracing.js';
import { testWorld } from './testing/world.js';

const [oldest, newest] = [condaPython('python-3.9'), condaPython('python-3.15')];

for (const python of [oldest, condaPython('python-3.13'), newest])
  testWith(python)(`${python} conforms`, () => expectConformance('python', { python }));

// As on Windows and macOS.
for (const python of [oldest, newest])
  testWith(python)(`${python} conforms with no fork and no sandbox`, () =>
    expectConformance('python', { python, fork: false, sandbox: 'off' }),
  );

describe.each([oldest, newest])('%s', (python) => {
  for (const suite of [testBasics, testLoading, testCalls, testTracing, testWorld]) suite({ python });
});

describe('with no fork', () => {
  for (const suite of [testBasics, testLoading]) suite({ python: 'python3', fork: false });
});
