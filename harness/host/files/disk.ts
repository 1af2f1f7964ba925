import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileEntry } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';

/** A reader sees the old file or the new one, never a part. With `flush`, that also holds after a power cut. */
export function writeAtomically(path: string, data: string | Uint8Array, flush = false): void {
  // The name is fixed, so the next write clears what a killed one left.
  const partial = `${path}.partial`;
  try {
    writeFileSync(partial, data, { flush });
    renameSync(partial, path);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial, { force: true });
    throw error;
  }
}

/** `above` are the real paths of the folders that lead to this one. */
function pathsIn(folder: string, above: string[]): string[] {
  const real = realpathSync(folder);
  if (above.includes(real)) throw new UsageError(`The link ${folder} leads back to a folder that holds it. Remove it.`);
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    if (!existsSync(path)) throw new UsageError(`The link ${path} leads nowhere. Mend it or remove it.`);
    const stats = statSync(path);
    if (stats.isDirectory()) return pathsIn(path, [...above, real]).map((inner) => `${name}/${inner}`);
    return stats.isFile() ? [name] : [];
  });
}

/** The files of a folder that is trusted, such as an instructor's. Links are followed. */
export function readFolder(folder: string): FileEntry[] {
  return pathsIn(folder, [])
    .sort()
    .map((path) => ({ path, data: readFileSync(join(folder, path)) }));
}

export function writeFolder(folder: string, files: FileEntry[]): void {
  for (const { path, data, executable } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data, { mode: executable ? 0o777 : 0o666 });
  }
}
