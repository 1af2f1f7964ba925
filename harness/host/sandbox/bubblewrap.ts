import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { packageFile } from '../system/package.js';
import { isUnder, type Mount, planMounts } from './mounts.js';

/** The one writable folder in the sandbox. */
export const insideRoot = '/box';

const system = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc/alternatives', '/etc/ld.so.cache'];
const devices = 'null zero full random urandom tty pts ptmx fd stdin stdout stderr'.split(' ');

export interface SandboxPlan {
  mounts: string[];
  secrets: string[];
  readOnly?: Record<string, string> | undefined;
  /** The user to become, when we are root. */
  uid: number | undefined;
  diskBytes: number | undefined;
}

/** The sandbox's /tmp is the program's own, so what comes from the host's lies elsewhere, and links lead to it. */
const moved = (path: string): string => (isUnder(path, '/tmp') ? `/host${path}` : path);

/**
 * bwrap and its arguments, up to the command. It reports on descriptor 4, and reads its filter from 5.
 * `fixtures` are the paths that it makes in the writable folder.
 */
export function bubblewrapCommand(plan: SandboxPlan): { words: string[]; fixtures: string[] } {
  const { uid, diskBytes } = plan;
  // Specs or submissions may lie inside a mounted folder, as they do under /usr/lib/node_modules.
  const mounts = planMounts([...system, ...plan.mounts], [...plan.secrets, packageFile(), homedir()]);
  const emptied = mounts.flatMap((mount) => (mount.kind === 'hide' && mount.isFolder ? [moved(mount.path)] : []));
  const tmpLinks = [...new Set(mounts.flatMap(({ path }) => /^\/(tmp\/[^/]+)/.exec(path)?.[1] ?? []))];
  const readOnly = Object.entries(plan.readOnly ?? {}).map(([path, from]) => ({ from, path: `work/${path}` }));
  const words = [
    ...['bwrap', '--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...['--hostname', 'stepgrade', '--die-with-parent', '--new-session', '--info-fd', '4', '--seccomp', '5'],
    ...['--cap-drop', 'ALL'],
    ...(uid === undefined ? ['--unshare-user'] : ['--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID']),
    ...mounts.flatMap(wordsFor),
    ...['--perms', '0755', '--dir', '/host', '--proc', '/proc', '--dev', '/host/dev'],
    ...devices.flatMap((name) => placed(['--symlink', `/host/dev/${name}`], `/dev/${name}`)),
    // Semaphores and shared memory are files. On the program's own disk they are counted, and cleared between jobs.
    ...['--symlink', `${insideRoot}/tmp`, '/dev/shm'],
    ...(diskBytes === undefined ? [] : ['--size', String(diskBytes)]),
    ...['--perms', '0777', '--tmpfs', insideRoot, '--symlink', `${insideRoot}/tmp`, '/tmp'],
    ...tmpLinks.flatMap((path) => placed(['--symlink', `/host/${path}`], `${insideRoot}/${path}`)),
    ...readOnly.flatMap(({ from, path }) => placed(['--ro-bind', from], `${insideRoot}/${path}`)),
    ...[...emptied, '/host/dev', '/'].flatMap((path) => ['--remount-ro', path]),
    ...['--chdir', '/', '--'],
    // The limit on processes does not bind real root, whatever its capabilities.
    ...(uid === undefined ? [] : ['setpriv', `--reuid=${uid}`, `--regid=${uid}`, '--clear-groups']),
  ];
  return { words, fixtures: [...tmpLinks, ...readOnly.map(({ path }) => path)] };
}

function wordsFor(mount: Mount): string[] {
  const path = moved(mount.path);
  if (mount.kind === 'hide') return mount.isFolder ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  return placed(mount.kind === 'link' ? ['--symlink', mount.target] : ['--ro-bind', mount.path], path);
}

/** Folders that bwrap makes by itself would be closed to other users. */
function placed(words: string[], path: string): string[] {
  return [...(dirname(path) === '/' ? [] : ['--perms', '0755', '--dir', dirname(path)]), ...words, path];
}
