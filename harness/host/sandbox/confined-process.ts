import { once } from 'node:events';
import { constants } from 'node:os';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { execa, type Options, type ResultPromise } from 'execa';
import type { Result } from '../../core/model/result.js';
import type { Workspace } from './workspace.js';

export type Isolation = Result['sandbox'];
export const mostProcesses = 128;

export interface ConfinementSettings {
  isolation: Isolation;
  /** Host paths that the program needs to read. */
  mounts: string[];
  /** Host paths that it must not see, even inside a mount. */
  secrets: string[];
  /** Variables that the runtime needs. */
  env?: Record<string, string> | undefined;
  /** For each process. */
  dataMiB: number;
  /** For the sandbox alone: host folders to show read-only, by their paths among the program's files. */
  readOnly?: Record<string, string> | undefined;
}

export interface Launch {
  argv: string[];
  env?: Record<string, string> | undefined;
  /** The further variables with which the command runs as a template (templates.ts), if it can. */
  template?: Record<string, string> | undefined;
}

export type Child = ResultPromise<Options>;

/** A command that is running, with a folder of its own. */
export interface ConfinedProcess {
  child: Child;
  /** Its exit status, once it is gone and all that it wrote has been read. A signal is 128 plus its number. */
  closed: Promise<number>;
  workspace: Workspace;
  /** The workspace's path as the program sees it. */
  root: string;
  /** The command's own folder under /proc. */
  leader: string;
  /** The /proc folders of every other process that it started. */
  others(): string[];
  /** Sends Ctrl-C's signal to every other process. */
  interruptOthers(): void;
  /** Whether it has written more than its share, where the disk itself does not stop that. */
  isOverfull(): boolean;
  /** Ends every process. The workspace can still be read. */
  stop(): Promise<void>;
  close(): Promise<void>;
}

/** Starts a command with a fixed few variables and `pipes` pipes, in a process group of its own. */
export function spawnPlainly(
  { argv: [file = '', ...args], env }: Launch,
  root: string,
  { pipes, ...options }: Pick<Options, 'cwd' | 'uid' | 'gid'> & { pipes: number },
): Child {
  const { PATH = '', SystemRoot } = process.env;
  const tmp = join(root, 'tmp');
  const onWindows = SystemRoot && { SystemRoot, TEMP: tmp, TMP: tmp };
  const child = execa<Options>(file, args, {
    env: { PATH, HOME: tmp, TMPDIR: tmp, LANG: 'C.UTF-8', TERM: 'dumb', TZ: 'UTC', ...onWindows, ...env },
    extendEnv: false,
    buffer: false,
    reject: false,
    detached: process.platform !== 'win32',
    // Our own clean-up ends all that it started, and not only the process itself.
    cleanup: false,
    stdio: ['pipe', 'pipe', 'pipe', ...Array<'pipe'>(pipes - 3).fill('pipe')],
    ...options,
  });
  for (const stream of child.stdio) (stream as Writable | null)?.on('error', () => {});
  return child;
}

/** Why a child that has no process id did not start. */
export const failureOf = async (child: Child): Promise<Error> => new Error((await child).originalMessage);

export const isRunning = (child: Child): boolean => child.exitCode === null && child.signalCode === null;

export function statusWhenClosed(child: Child): Promise<number> {
  return new Promise((resolve) =>
    child.once('close', (status, signal) => resolve(signal ? 128 + constants.signals[signal] : (status ?? 1))),
  );
}

/** Once the processes are gone, nothing may keep us waiting on a pipe. */
export async function gone(child: Child): Promise<void> {
  if (isRunning(child)) await once(child, 'exit');
  for (const stream of child.stdio) (stream as Writable | null)?.destroy();
}

/** The words that put the kernel's limits on the command after them. */
export function limited({ dataMiB }: ConfinementSettings, diskBytes: number): string[] {
  const limits = { data: dataMiB * 2 ** 20, fsize: diskBytes, nproc: mostProcesses, nofile: 512, core: 0 };
  return ['prlimit', ...Object.entries(limits).map(([name, value]) => `--${name}=${value}`)];
}
