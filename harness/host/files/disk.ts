import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { FileEntry } from '../../core/model/file.js';

/** A reader sees the old file or the new one, never a part. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  const partial = `${path}.${process.pid}.partial`;
  writeFileSync(partial, data);
  renameSync(partial, path);
}

/** The files of a folder that is trusted, such as an instructor's. */
export function readFolder(folder: string): FileEntry[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'))
    .sort()
    .map((path) => ({ path, data: readFileSync(join(folder, path)) }));
}

export function writeFolder(folder: string, files: FileEntry[]): void {
  for (const { path, data, executable } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data, { mode: executable ? 0o777 : 0o666 });
  }
}
