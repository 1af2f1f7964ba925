import { lstatSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { deepest, packagesQuota, tooManyFiles, Ungradable } from '../../core/submission/errors.js';
import { environmentMarks, isEnvironmentPart, isLitter } from '../../core/submission/litter.js';
import { codeOf } from '../../core/support/errors.js';
import type { ZipEntry } from './zip.js';

const unreadable = (path: string, error: unknown): Ungradable =>
  new Ungradable(`${path} cannot be read (${codeOf(error)}). Check its name and permissions.`);

/** The file or folder `file`, under the name `path`. Nothing is read yet. */
export function entryAt(file: string, path: string, stats: Stats = statSync(file)): ZipEntry {
  return {
    path: path.normalize() + (stats.isDirectory() ? '/' : ''),
    size: stats.isFile() ? stats.size : 0,
    executable: (stats.mode & 0o100) !== 0,
    refusal: stats.isFile() || stats.isDirectory() ? undefined : 'special',
    async read() {
      try {
        return readFileSync(file);
      } catch (error) {
        throw unreadable(path, error);
      }
    },
  };
}

/** Lists an untrusted folder, but for the folder `skipped`. Links are never followed. */
export function listFolder(root: string, most: number, skipped?: string): ZipEntry[] {
  const entries: ZipEntry[] = [];
  let own = 0;
  // Of packages, it lists only enough to show that there are too many. `end` is that length of the list.
  const walk = (folder: string, prefix: string, end: number): void => {
    const names = readdirSync(folder).sort();
    const isEnvironment = names.some((name) => environmentMarks.includes(name));
    for (const name of names) {
      const [file, path] = [join(folder, name), prefix + name];
      if (isLitter(path) || file === skipped || (isEnvironment && isEnvironmentPart(name))) continue;
      if (entries.length > end) return;
      if (end === Infinity && ++own > most) throw tooManyFiles(most);
      try {
        const stats = lstatSync(file);
        entries.push(entryAt(file, path, stats));
        const innerEnd = name === 'node_modules' ? Math.min(end, entries.length + packagesQuota.files) : end;
        if (stats.isDirectory() && path.split('/').length < 2 * deepest.folders) walk(file, `${path}/`, innerEnd);
      } catch (error) {
        if (error instanceof Ungradable) throw error;
        const read = (): Promise<never> => Promise.reject(unreadable(path, error));
        entries.push({ path: `${path}/unreadable`, size: 0, executable: false, read });
      }
    }
  };
  walk(root, '', Infinity);
  return entries;
}
