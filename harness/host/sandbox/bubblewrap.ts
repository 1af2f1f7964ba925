import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { packageFile } from '../system/package.js';

/** The one writable folder in the sandbox. */
export const insideRoot = '/box';

const system = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc/alternatives', '/etc/ld.so.cache'];
const isUnder = (path: string, folder: string): boolean => path.startsWith(`${folder}/`);

/** The sandbox's /tmp is the program's own, so what is mounted from the host's lies elsewhere. */
const moved = (path: string): string => (isUnder(path, '/tmp') ? `/host${path}` : path);

/** A word of a command as it must be given in the sandbox. */
export function insidePath(word: string, mounts: string[]): string {
  return mounts.some((mount) => word === mount || isUnder(word, mount)) ? moved(word) : word;
}

export interface SandboxPlan {
  mounts: string[];
  secrets: string[];
  /** The user to become, when we are root. */
  uid: number | undefined;
  diskBytes: number;
}

/** The arguments of bwrap, up to the command. It reports on descriptor 4, and reads its filter from 5. */
export function bubblewrapArguments({ mounts, secrets, uid, diskBytes }: SandboxPlan): string[] {
  const bind = (path: string): string[] => ['--ro-bind', path, moved(path)];
  const present = system.filter(existsSync);
  const extra = mounts.filter(existsSync);
  // Specs or submissions may lie inside a mounted folder, as they do under /usr/lib/node_modules.
  const hidden = [...secrets, packageFile(), homedir()]
    .filter(existsSync)
    .map((path) => realpathSync(path))
    .filter((path) => [...present, ...extra].some((folder) => isUnder(path, folder)))
    .filter((path, index, all) => all.indexOf(path) === index && !all.some((other) => isUnder(path, other)));
  const hiddenFolders = hidden.filter((path) => statSync(path).isDirectory());
  const isCovered = (path: string): boolean => hiddenFolders.some((folder) => isUnder(path, folder));
  return [
    ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...['--hostname', 'stepgrade', '--die-with-parent', '--new-session', '--info-fd', '4', '--seccomp', '5'],
    ...['--cap-drop', 'ALL'],
    ...(uid === undefined ? ['--unshare-user'] : ['--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID']),
    ...['--dir', '/etc'],
    ...present.flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : bind(path),
    ),
    ...extra
      .filter((path) => !isCovered(path) && !present.some((folder) => path === folder || isUnder(path, folder)))
      .flatMap((path) => [...parents(path), ...bind(path)]),
    ...hidden.flatMap((path) =>
      hiddenFolders.includes(path) ? ['--tmpfs', moved(path)] : ['--ro-bind', '/dev/null', moved(path)],
    ),
    ...extra.filter(isCovered).flatMap((path) => [...parents(path), ...bind(path)]),
    ...['--proc', '/proc', '--dev', '/dev'],
    ...['--size', String(diskBytes), '--perms', '0777', '--tmpfs', insideRoot],
    ...['--symlink', `${insideRoot}/tmp`, '/tmp'],
    ...[...hiddenFolders, '/dev', '/'].flatMap((path) => ['--remount-ro', moved(path)]),
    ...['--chdir', '/', '--'],
    // The limit on processes does not bind real root, whatever its capabilities.
    ...(uid === undefined ? [] : ['setpriv', `--reuid=${uid}`, `--regid=${uid}`, '--clear-groups']),
  ];
}

/** Folders that bwrap makes by itself would be closed to other users. */
function parents(path: string): string[] {
  return ['--perms', '0755', '--dir', dirname(moved(path))];
}
