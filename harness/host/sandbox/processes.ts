/** What Linux tells of running processes. Each is given as its folder under a /proc, and may vanish at any time. */
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

const systemCalls = {
  x64: { read: [0, 19, 45, 47], epoll: [232, 281] },
  arm64: { read: [63, 65, 207, 212], epoll: [22] },
}[process.arch as string];

export const canMeasure = existsSync('/proc/self/stat');
export const canWatchReads =
  systemCalls !== undefined && existsSync('/proc/self/syscall') && existsSync('/proc/self/io');

function attempt<T>(action: () => T, otherwise: T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const read = (path: string): string => attempt(() => readFileSync(path, 'utf8'), '');
const statFields = (folder: string): string[] =>
  read(`${folder}/stat`)
    .replace(/^.*\) /s, '')
    .split(' ');
const tasksOf = (folder: string): string[] => idsIn(`${folder}/task`).map((id) => `${folder}/task/${id}`);

export const linkOf = (path: string): string => attempt(() => readlinkSync(path), '');

export function idsIn(folder: string): number[] {
  return attempt(() => readdirSync(folder), [])
    .map(Number)
    .filter(Number.isInteger);
}

export function descendantsOf(id: number): number[] {
  const children = tasksOf(`/proc/${id}`).flatMap((task) =>
    read(`${task}/children`).split(' ').filter(Boolean).map(Number),
  );
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/** The live processes of a user. */
export function ownedBy(uid: number): number[] {
  const owned = new RegExp(`^State:\\t[^Z].*^Uid:\\t${uid}\\t`, 'ms');
  return idsIn('/proc').filter((id) => owned.test(read(`/proc/${id}/status`)));
}

/** When a live process started, which tells it from a later one with the same id. Empty where that is not known. */
export function birthOf(id: number): string {
  const fields = statFields(`/proc/${id}`);
  return fields[0] === 'Z' ? '' : (fields[19] ?? '');
}

export function kill(id: number): void {
  attempt(() => process.kill(id, 'SIGKILL'), false);
}

/** Ends a process that leads a group, and what it started. On Windows that can be done only while it lives. */
export function killTree(id: number, isAlive: boolean, platform: string = process.platform): void {
  if (platform !== 'win32') kill(-id);
  else if (isAlive) {
    const { SystemRoot = 'C:\\Windows' } = process.env;
    const taskkill = join(SystemRoot, 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/pid', String(id), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    kill(id);
  }
}

/** A setting of the kernel, by the name that sysctl has for it. Empty if there is none. */
export const settingOf = (name: string): string => read(`/proc/sys/${name.replaceAll('.', '/')}`).trim();

export function interrupt(id: number): void {
  attempt(() => process.kill(id, 'SIGINT'), false);
}

export const isStopped = (folder: string): boolean => statFields(folder)[0] === 'T';

let lastUser = randomInt(2 ** 29);

/** A user id that belongs to nobody, so that its processes and limits are one program's alone. */
export function throwawayUser(): number {
  if (read('/proc/self/uid_map').includes('4294967295')) return 2 ** 30 + ++lastUser;
  // A rootless container has only 65,536 ids.
  const uid = 40_000 + (++lastUser % 20_000);
  return read('/etc/passwd').includes(`:${uid}:`) || ownedBy(uid).length > 0 ? throwawayUser() : uid;
}

export interface Usage {
  cpuMs: number;
  memoryMiB: number;
  /** Whether any thread is running, or would be on a free core. */
  busy: boolean;
}

const isBusy = ([state]: string[]): boolean => state === 'R' || state === 'D';

export function usageOf(folders: string[]): Usage {
  const usage = { cpuMs: 0, memoryMiB: 0, busy: false };
  for (const folder of folders) {
    const fields = statFields(folder);
    for (const ticks of fields.slice(11, 15)) usage.cpuMs += Number(ticks) * 10;
    const status = read(`${folder}/status`);
    for (const [, kiB] of status.matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm)) usage.memoryMiB += Number(kiB) / 1024;
    const hasThreads = fields[17] !== '1';
    usage.busy ||= isBusy(fields) || (hasThreads && tasksOf(folder).some((task) => isBusy(statFields(task))));
  }
  return usage;
}

/** Names a thread that is blocked on `input`, with its count of reads: each new wait has a new name. */
export function blockedReader(folders: string[], input: string): string | undefined {
  for (const folder of folders) {
    const isInput = (descriptor: number): boolean => linkOf(`${folder}/fd/${descriptor}`) === input;
    for (const task of tasksOf(folder)) {
      const reads = /syscr: (\d+)/.exec(read(`${task}/io`))?.[1];
      const [call = '', first = '', , , timeout = ''] = read(`${task}/syscall`).split(' ');
      const number = Number.parseInt(call, 10);
      const polled = (): number[] =>
        [...read(`${folder}/fdinfo/${Number(first)}`).matchAll(/^tfd:\s+(\d+)/gm)].map((match) => Number(match[1]));
      const blocked = systemCalls?.read.includes(number)
        ? isInput(Number(first))
        : systemCalls?.epoll.includes(number) && timeout.endsWith('ffffffff') && polled().some(isInput);
      if (blocked && statFields(task)[0] === 'S') return `${task} ${reads}`;
    }
  }
  return undefined;
}
