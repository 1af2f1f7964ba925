import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

/** Runs `task` once: when the returned function is called, or else as the process ends, also by a signal. */
export function cleanUp(task: () => void, { alwaysLast = false } = {}): () => void {
  let isDone = false;
  const once = (): void => {
    if (isDone) return;
    isDone = true;
    task();
  };
  const forget = onExit(once, { alwaysLast });
  return () => {
    if (!isDone) forget();
    once();
  };
}

function removeFolder(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // A program may have locked a folder, or nested folders deeper than a path can be long.
    spawnSync('chmod', ['-R', 'u+rwx', path]);
    spawnSync('rm', ['-rf', path]);
  }
}

export function scratchFolder(): { path: string; remove(): void } {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'stepgrade-')));
  // The programs that write in it are ended first.
  return { path, remove: cleanUp(() => removeFolder(path), { alwaysLast: true }) };
}
