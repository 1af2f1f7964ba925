import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const pending = new Set<() => void>();
process.on('exit', () => {
  for (const task of [...pending].reverse()) task();
});

/** Runs `task` once: when the returned function is called, or else as the process exits. */
export function cleanUp(task: () => void): () => void {
  const once = (): void => {
    if (pending.delete(once)) task();
  };
  pending.add(once);
  return once;
}

export function scratchFolder(): { path: string; remove(): void } {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'stepgrade-')));
  const remove = cleanUp(() => {
    try {
      rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // A program may have locked a folder, or nested folders deeper than a path can be long.
      spawnSync('chmod', ['-R', 'u+rwx', path]);
      spawnSync('rm', ['-rf', path]);
    }
  });
  return { path, remove };
}
