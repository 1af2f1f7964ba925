import { describe } from 'vitest';
import { testBasics } from './testing/basics.js';
import { testCalls } from './testing/calls.js';
import { testLoading } from './testing/loading.js';
import { condaPython } from './testing/pythons.js';
import { testWorld } from './testing/world.js';

describe.each([
  { python: condaPython('python-3.9'), fork: true },
  { python: condaPython('python-3.15'), fork: true },
  { python: 'python3', fork: false },
])('$python, fork $fork', (options) => {
  for (const suite of [testBasics, testLoading, testCalls, testWorld]) suite(options);
});
