import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { codeOf, UsageError } from '../../core/support/errors.js';
import { birthOf } from '../../host/sandbox/processes.js';
import { cleanUp } from '../../host/system/cleanup.js';

const patienceMs = 120_000;

/** Another process holds the folder. */
class Busy extends UsageError {}

export const isLock = (name: string): boolean => /^\.lock-\d+-/.test(name);

function isHeld(mark: string, pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) === 'ESRCH') return false;
  }
  try {
    // The number may by now be another process's.
    return ['', birthOf(pid)].includes(readFileSync(mark, 'utf8'));
  } catch {
    // It has just been taken away, and may be put back at once: only its owner may remove it.
    return true;
  }
}

/**
 * Each run leaves a mark and then looks for others, so two that start together cannot both go on.
 * The mark of a run that was killed is removed at once. Gives the function that unlocks.
 */
export function lockFolder(folder: string): () => void {
  const host = encodeURIComponent(hostname());
  const own = `.lock-${process.pid}-${host}`;
  const unlock = cleanUp(() => rmSync(join(folder, own), { force: true }));
  writeFileSync(join(folder, own), birthOf(process.pid));
  for (const name of readdirSync(folder).filter((other) => isLock(other) && other !== own)) {
    const pid = Number(name.split('-')[1]);
    const isHere = name === `.lock-${pid}-${host}`;
    if (isHere && !isHeld(join(folder, name), pid)) {
      rmSync(join(folder, name), { force: true });
      continue;
    }
    unlock();
    const advice = isHere
      ? 'Wait for it, or choose another --out.'
      : `It is on another machine. If it has ended, delete ${join(folder, name)}.`;
    throw new Busy(`Another run (process ${pid}) is writing to ${folder}. ${advice}`);
  }
  return unlock;
}

/** Waits its turn for the folder. `work` is synchronous, so nothing in this process comes between either. */
export async function inTurn<T>(folder: string, work: () => T): Promise<T> {
  for (const deadline = Date.now() + patienceMs; ; await pause(10 + 60 * Math.random())) {
    let unlock: () => void;
    try {
      unlock = lockFolder(folder);
    } catch (error) {
      if (error instanceof Busy && Date.now() < deadline) continue;
      throw error;
    }
    try {
      return work();
    } finally {
      unlock();
    }
  }
}
