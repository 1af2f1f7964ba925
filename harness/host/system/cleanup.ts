import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

const unfinished: (() => Promise<void>)[] = [];

/** For work that must wait for something, which `cleanUp` cannot. A signal waits for it, and a second one does not. */
export function finishBeforeExit(task: () => Promise<void>): void {
  unfinished.push(task);
}

/** Exiting, unlike dying of the signal, runs the handlers that remove processes and scratch folders. */
export function exitOnSignals(): void {
  for (const [signal, status] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 }))
    process.on(signal, async () => {
      if (unfinished.length > 0) await Promise.allSettled(unfinished.splice(0).map((task) => task()));
      process.exit(status);
    });
}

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
