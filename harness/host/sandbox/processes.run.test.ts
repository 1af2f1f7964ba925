import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../../testing/scratch.js';
import { killTree } from './processes.js';

test('on Windows the tree is ended before its root, and an id that may be in use again is left alone', () => {
  const root = scratch({ 'System32/taskkill.exe': '#!/bin/sh\necho "$@" >> "$SystemRoot/log"', log: '' });
  chmodSync(join(root, 'System32/taskkill.exe'), 0o755);
  vi.stubEnv('SystemRoot', root);
  const log = () => readFileSync(join(root, 'log'), 'utf8');
  const kill = vi.spyOn(process, 'kill').mockImplementation(log);
  onTestFinished(() => {
    kill.mockRestore();
    vi.unstubAllEnvs();
  });
  killTree(4242, false, 'win32');
  expect([log(), kill.mock.calls]).toEqual(['', []]);
  killTree(4242, true, 'win32');
  expect(kill).toHaveReturnedWith('/pid 4242 /t /f\n');
});
