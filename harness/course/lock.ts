import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { codeOf, UsageError } from '../core/support/errors.js';
import { birthOf } from '../host/sandbox/processes.js';
import { cleanUp } from '../host/system/cleanup.js';

export const isLock = (name: string): boolean => /^\.lock-\d+-/.test(name);

function isRunning(pid: number, birth: string): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) === 'ESRCH') return false;
  }
  // The number may by now be another process's.
  return birth === '' || birthOf(pid) === birth;
}

/**
 * Each run leaves a mark and then looks for others, so two that start together cannot both go on.
 * The mark of a run that was killed is removed at once. Gives the function that unlocks.
 */
export function lockFolder(folder: string): () => void {
  const host = encodeURIComponent(hostname());
  const own = `.lock-${process.pid}-${host}`;
  writeFileSync(join(folder, own), birthOf(process.pid));
  const unlock = cleanUp(() => rmSync(join(folder, own), { force: true }));
  for (const name of readdirSync(folder).filter((other) => isLock(other) && other !== own)) {
    const pid = Number(name.split('-')[1]);
    const isHere = name === `.lock-${pid}-${host}`;
    if (isHere && !isRunning(pid, readFileSync(join(folder, name), { encoding: 'utf8', flag: 'a+' }))) {
      rmSync(join(folder, name), { force: true });
      continue;
    }
    unlock();
    const advice = isHere
      ? 'Wait for it, or choose another --out.'
      : `It is on another machine. If it has ended, delete ${join(folder, name)}.`;
    throw new UsageError(`Another run (process ${pid}) is writing to ${folder}. ${advice}`);
  }
  return unlock;
}
