import { once } from 'node:events';
import { chmodSync, chownSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { execa, type Options, type ResultPromise } from 'execa';
import type { FileEntry } from '../../core/model/file.js';
import type { Result } from '../../core/model/result.js';
import { cleanUp, scratchFolder } from '../system/cleanup.js';
import { bubblewrapArguments, insidePath, insideRoot } from './bubblewrap.js';
import { descendantsOf, idsIn, interrupt, kill, ownedBy, throwawayUser } from './processes.js';
import { seccompFilter } from './seccomp.js';
import { diskBytesFor, Workspace } from './workspace.js';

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
}

/** A command that is running, with a folder of its own. */
export interface ConfinedProcess {
  child: ResultPromise<Options>;
  workspace: Workspace;
  /** The workspace's path as the program sees it. */
  root: string;
  /** A word of a command, with a host path changed to where the program sees it. */
  inside(word: string): string;
  /** The command's own folder under /proc. */
  leader: string;
  /** The /proc folders of every other process that it started. */
  others(): string[];
  /** Sends Ctrl-C's signal to every other process. */
  interruptOthers(): void;
  /** Ends every process. The workspace can still be read. */
  stop(): Promise<void>;
  close(): Promise<void>;
}

export interface Launch {
  argv: string[];
  env?: Record<string, string> | undefined;
}

export function startConfined(
  settings: ConfinementSettings,
  launch: Launch,
  files: FileEntry[],
): Promise<ConfinedProcess> {
  return (settings.isolation === 'bubblewrap' ? openSandbox : openFolder)(settings, launch, files);
}

function spawn([file = '', ...args]: string[], root: string, launch: Launch, options: Options): ResultPromise<Options> {
  const { PATH = '', SystemRoot } = process.env;
  const env = { PATH, HOME: join(root, 'tmp'), TMPDIR: join(root, 'tmp'), LANG: 'C.UTF-8', TERM: 'dumb', TZ: 'UTC' };
  const child = execa(file, args, {
    env: { ...env, ...(SystemRoot && { SystemRoot }), ...launch.env },
    extendEnv: false,
    buffer: false,
    reject: false,
    detached: process.platform !== 'win32',
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    ...options,
  } as Options);
  for (const stream of child.stdio) (stream as Writable | null)?.on('error', () => {});
  return child;
}

function limited({ dataMiB }: ConfinementSettings, diskBytes: number): string[] {
  const limits = { data: dataMiB * 2 ** 20, fsize: diskBytes, nproc: mostProcesses, nofile: 512, core: 0 };
  return ['prlimit', ...Object.entries(limits).map(([name, value]) => `--${name}=${value}`)];
}

/** Once the processes are gone, nothing may keep us waiting on a pipe. */
async function gone(child: ResultPromise<Options>): Promise<void> {
  if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) await once(child, 'exit');
  for (const stream of child.stdio) (stream as Writable | null)?.destroy();
}

async function openSandbox(
  settings: ConfinementSettings,
  launch: Launch,
  files: FileEntry[],
): Promise<ConfinedProcess> {
  const uid = process.getuid?.() === 0 ? throwawayUser() : undefined;
  const diskBytes = diskBytesFor(files);
  const sandbox = ['bwrap', ...bubblewrapArguments({ ...settings, uid, diskBytes }), ...limited(settings, diskBytes)];
  const inside = (word: string): string => insidePath(word, settings.mounts);
  const paths = Object.entries({ PATH: process.env.PATH ?? '', ...settings.env });
  const env = {
    ...Object.fromEntries(paths.map(([name, value]) => [name, value.split(':').map(inside).join(':')])),
    ...launch.env,
  };
  // The line on descriptor 3 says that the mounts are in place.
  const argv = [...sandbox, '/bin/sh', '-c', 'echo >&3; exec "$@"', 'sh', ...launch.argv.map(inside)];
  const child = spawn(argv, insideRoot, { argv, env }, { stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe', 'pipe'] });
  const [, , stderr, input, info, filter] = child.stdio as unknown as (Readable & Writable)[];
  filter?.end(seccompFilter());
  let said = '';
  const listen = (data: Buffer): void => {
    said += data;
  };
  stderr?.on('data', listen);
  const ready = Promise.all([info?.toArray(), input && once(input, 'data')]);
  const started = await Promise.race([ready.catch(() => child), child]);
  if (!Array.isArray(started)) throw new Error(`The sandbox did not start: ${said.trim() || started.shortMessage}`);
  stderr?.off('data', listen).pause();

  const init: number = JSON.parse(String(started[0]?.join('')))['child-pid'];
  const proc = `/proc/${init}/root/proc`;
  // The kernel ends every process of the sandbox with its first one.
  const end = cleanUp(() => child.exitCode === null && child.signalCode === null && kill(init));
  const stop = async (): Promise<void> => {
    end();
    await gone(child);
  };
  try {
    const workspace = new Workspace(`/proc/${init}/root${insideRoot}`, uid);
    workspace.reset(files);
    const others = (): string[] => idsIn(proc).flatMap((id) => (id > 2 ? [`${proc}/${id}`] : []));
    const close = (): Promise<void> => stop().then(() => workspace.close());
    // The first descendant is the command itself.
    const interruptOthers = (): void => descendantsOf(init).slice(1).forEach(interrupt);
    return { child, workspace, root: insideRoot, inside, leader: `${proc}/2`, others, interruptOthers, stop, close };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function openFolder(settings: ConfinementSettings, launch: Launch, files: FileEntry[]): Promise<ConfinedProcess> {
  const uid = settings.isolation === 'user' ? throwawayUser() : undefined;
  const folder = scratchFolder();
  if (uid !== undefined) {
    chownSync(folder.path, 0, uid);
    chmodSync(folder.path, 0o750);
  }
  const workspace = new Workspace(folder.path, uid);
  workspace.reset(files);
  const argv = uid === undefined ? launch.argv : [...limited(settings, diskBytesFor(files)), ...launch.argv];
  const child = spawn(
    argv,
    folder.path,
    { argv, env: { ...settings.env, ...launch.env } },
    { cwd: join(folder.path, 'work'), uid, gid: uid },
  );
  const { pid } = child;
  if (pid === undefined) {
    workspace.close();
    folder.remove();
    throw new Error(`${argv[0]} did not start: ${(await child).shortMessage}`);
  }
  const members = (): number[] => (uid === undefined ? descendantsOf(pid) : ownedBy(uid).filter((id) => id !== pid));
  const end = cleanUp(() => {
    let left = members();
    kill(process.platform === 'win32' ? pid : -pid);
    for (; left.length > 0; left = uid === undefined ? [] : ownedBy(uid)) left.forEach(kill);
  });
  // What it started must not hold the pipes open.
  child.once('exit', end);
  const stop = async (): Promise<void> => {
    end();
    await gone(child);
  };
  const close = async (): Promise<void> => {
    await stop();
    workspace.close();
    folder.remove();
  };
  const others = (): string[] => members().map((id) => `/proc/${id}`);
  return {
    child,
    workspace,
    root: folder.path,
    inside: (word) => word,
    leader: `/proc/${pid}`,
    others,
    interruptOthers: () => members().forEach(interrupt),
    stop,
    close,
  };
}
