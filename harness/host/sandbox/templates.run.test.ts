import { expect } from 'vitest';
import { findToolchain } from '../../languages/toolchains.js';
import { testWith } from '../../testing/tools.js';
import { startConfined } from './start.js';

const python = '/usr/bin/python3';

// The host compares each copy's rights, limits, namespaces and descriptors with those of bubblewrap's own process.
testWith(python, 'bwrap')('each server is a copy of the template, in a sandbox of its own', async () => {
  const program = { language: 'python', main: 'hw.py', files: [] };
  const toolchain = await findToolchain({ python }, program);
  const suite = { file: 'test_hw.py', framework: 'doctest' };
  const { server } = await toolchain.prepare({ program, files: [], jobs: [], tests: false, suite }, undefined);
  const settings = { isolation: 'bubblewrap', mounts: toolchain.mounts, secrets: [], dataMiB: 512 };
  const started = [];
  for (let count = 0; count < 3; count++) started.push(await startConfined(settings, server, []));
  expect(started.map(({ leader }) => leader.at(-1))).toEqual(['3', '3', '3']);
  expect(new Set(started.map(({ leader }) => leader)).size).toBe(3);
  expect(started.flatMap((confined) => confined.others())).toEqual([]);
  await Promise.all(started.map((confined) => confined.close()));
});
