import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { descendantsOf } from '../harness/host/sandbox/processes.js';

export interface Sample {
  ms: number;
  peakMiB: number;
  stdout: string;
}

/** Proportional set size, which counts a shared page once over all the processes. */
function treeMiB(pid: number): number {
  const kiB = [pid, ...descendantsOf(pid)].map((id) => {
    try {
      return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
    } catch {
      return 0;
    }
  });
  return kiB.reduce((total, part) => total + part, 0) / 1024;
}

/** Times a command. Looking at memory takes time too, so it is done only every `lookMs`, if given. */
export async function timed(
  [file = '', ...args]: string[],
  options: { lookMs?: number; env?: object } = {},
): Promise<Sample> {
  // These two would slow the start of Node, and change how Python writes.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, PYTHONUNBUFFERED: undefined, ...options.env };
  const started = performance.now();
  const child = spawn(file, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr] = [child.stdout.toArray(), child.stderr.toArray()];
  const sizes = [0];
  const timer = options.lookMs ? setInterval(() => sizes.push(treeMiB(child.pid ?? 0)), options.lookMs) : undefined;
  const [status] = await once(child, 'close').finally(() => clearInterval(timer));
  const ms = performance.now() - started;
  if (status !== 0)
    throw new Error(
      `${[file, ...args].join(' ')} ended with status ${status}:\n${(await stdout).join('')}${(await stderr).join('')}`,
    );
  return { ms, peakMiB: Math.max(...sizes), stdout: (await stdout).join('') };
}

/** What each task gave in each round. They take turns, so that a noisy moment hurts them alike. */
export async function sideBySide<T>(rounds: number, tasks: (() => Promise<T>)[]): Promise<T[][]> {
  const results = tasks.map((): T[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, task] of tasks.entries()) results[index]?.push(await task());
  return results;
}

export const msOf = (samples: { ms: number }[] = []): number[] => samples.map(({ ms }) => ms);
