import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** One step in building what a sandbox sees of the host. No `path` leads through a link. */
export type Mount =
  | { kind: 'show'; path: string }
  | { kind: 'hide'; path: string; isFolder: boolean }
  | { kind: 'link'; path: string; target: string };

export const isUnder = (path: string, folder: string): boolean => path.startsWith(`${folder}/`);

/** Each link on the way to a path, and then the real file. bubblewrap refuses to mount anything on a link. */
function wayTo(path: string): Mount[] {
  const way: Mount[] = [];
  const parts = resolve(path).split('/');
  let reached = '/';
  for (let part = parts.shift(); part !== undefined; part = parts.shift()) {
    const next = join(reached, part);
    if (lstatSync(next).isSymbolicLink()) {
      const target = readlinkSync(next);
      way.push({ kind: 'link', path: next, target: resolve(reached, target) });
      parts.unshift(...target.split('/'));
      if (target.startsWith('/')) reached = '/';
    } else reached = next;
  }
  return [...way, { kind: 'show', path: reached }];
}

/**
 * The fewest steps, in order, after which each of `shown` can be reached by its name and nothing of `hidden` can.
 * They may lie inside each other to any depth, and the nearest decides. A path that is in both is hidden.
 */
export function planMounts(shown: string[], hidden: string[]): Mount[] {
  const hiding = hidden
    .filter(existsSync)
    .map((path): Mount => ({ kind: 'hide', path: realpathSync(path), isFolder: statSync(path).isDirectory() }));
  const wanted = new Map([...shown.filter(existsSync).flatMap(wayTo), ...hiding].map((mount) => [mount.path, mount]));
  // The sandbox has a root and a /tmp of its own.
  for (const own of ['/', '/tmp']) wanted.delete(own);
  const plan: Mount[] = [];
  for (const mount of [...wanted.values()].sort((a, b) => a.path.length - b.path.length)) {
    const isVisible = plan.findLast(({ path }) => isUnder(mount.path, path))?.kind === 'show';
    if (isVisible === (mount.kind === 'hide')) plan.push(mount);
  }
  return plan;
}
