import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

/** A file held in memory. Its path is relative, with forward slashes. */
export interface FileEntry {
  path: string;
  data: Buffer;
  executable?: boolean;
}

/** A reader sees the old file or the new one, never a part. */
export function writeAtomically(path: string, data: string | Buffer): void {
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

/** True for a relative path that stays inside the folder it is joined to. */
export function isInsidePath(path: string): boolean {
  return !/[\\\0]|^[a-z]:/i.test(path) && path.split('/').every((part) => !['', '.', '..'].includes(part));
}

export const under = (folder: string, files: FileEntry[]): FileEntry[] =>
  files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
export const textFile = (path: string, text: string, executable = false): FileEntry => ({
  path,
  data: Buffer.from(text),
  executable,
});
