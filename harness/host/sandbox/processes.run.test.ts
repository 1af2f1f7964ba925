import { spawnSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { killTree } from './processes.js';

vi.mock('node:child_process');

test('on Windows the tree is ended before its root, and an id that may be in use again is left alone', () => {
  const kill = vi.spyOn(process, 'kill').mockReturnValue(true);
  onTestFinished(() => kill.mockRestore());
  killTree(4242, false, 'win32');
  expect([spawnSync.mock.calls, kill.mock.calls]).toEqual([[], []]);
  killTree(4242, true, 'win32');
  expect(spawnSync.mock.calls[0].slice(0, 2)).toEqual([
    expect.stringMatching(/taskkill\.exe$/),
    ['/pid', '4242', '/t', '/f'],
  ]);
  expect(spawnSync).toHaveBeenCalledBefore(kill);
});
