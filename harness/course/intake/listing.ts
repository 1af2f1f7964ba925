/** The paths in a class's download, folder or zip alike. Nothing is read until a student's turn comes. */
import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { deepest, Ungradable } from '../../core/submission/errors.js';
import { codeOf, UsageError } from '../../core/support/errors.js';
import { isLitter } from '../../host/files/folder.js';
import { openZip, type Zip, type ZipEntry } from '../../host/files/zip.js';

export const mostEntries = 1_000_000;

/** `skipped` is a folder that must not be taken for a submission. */
export async function listInput(input: string, skipped: string): Promise<Zip> {
  if (!existsSync(input))
    throw new UsageError(`${input} does not exist. Give the folder or zip that holds the class's submissions.`);
  if (statSync(input).isDirectory())
    return { entries: listFolder(resolve(input), '', resolve(skipped), []), close: () => {} };
  if (!/\.zip$/i.test(input))
    throw new UsageError(`${input} is not a folder or a zip. To grade one program, use "stepgrade check".`);
  return openZip(input, basename(input), mostEntries);
}

function listFolder(folder: string, prefix: string, skipped: string, entries: ZipEntry[]): ZipEntry[] {
  for (const name of readdirSync(folder)) {
    const [file, path] = [join(folder, name), prefix + name.normalize()];
    if (isLitter(path) || file === skipped) continue;
    if (entries.length >= mostEntries)
      throw new UsageError(`There are more than ${mostEntries} files, which is the limit.`);
    const unreadable = (error: unknown): Promise<never> =>
      Promise.reject(new Ungradable(`${name} cannot be read (${codeOf(error)}).`));
    try {
      const stats = lstatSync(file);
      const read = (): Promise<Buffer> =>
        Promise.resolve(file)
          .then((found) => readFileSync(found))
          .catch(unreadable);
      const refusal = stats.isFile() || stats.isDirectory() ? undefined : 'is a link or a special file';
      entries.push({
        path: stats.isDirectory() ? `${path}/` : path,
        size: stats.isFile() ? stats.size : 0,
        executable: (stats.mode & 0o100) !== 0,
        refusal,
        read,
      });
      if (stats.isDirectory() && path.split('/').length < 2 * deepest.folders)
        listFolder(file, `${path}/`, skipped, entries);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      entries.push({ path: `${path}/unreadable`, size: 0, executable: false, read: () => unreadable(error) });
    }
  }
  return entries;
}
