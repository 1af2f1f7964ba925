import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileChanges, FileEntry } from '../../core/model/file.js';
import { foldersOf } from '../sandbox/workspace.js';
import { scratchFolder } from '../system/cleanup.js';

/** From this many files on, looking a folder over after each run costs more than the run. */
const leastFiles = 500;

/** The course's big folders, such as libraries, written once so that each sandbox can show them read-only. */
export interface BigFolders {
  /** Where each is on the host, by its path among the program's files. */
  readOnly: Record<string, string>;
  /** The files outside them. */
  rest: FileEntry[];
  /** Whether a job's files lie in one of them, or take its place. */
  isTouchedBy(changes: FileChanges): boolean;
  remove(): void;
}

export function setAsideBigFolders(files: FileEntry[]): BigFolders | undefined {
  const big = files.length < leastFiles ? [] : findBigFolders(files);
  if (big.length === 0) return undefined;
  const isInside = (path: string): boolean => big.some((folder) => path.startsWith(`${folder}/`));
  const inside = files.filter(({ path }) => isInside(path));
  const { path: root, remove } = scratchFolder();
  // A throwaway user must be able to read them, whatever our umask.
  for (const folder of new Set(inside.flatMap(({ path }) => foldersOf(path)))) {
    mkdirSync(join(root, folder));
    chmodSync(join(root, folder), 0o755);
  }
  for (const { path, data, executable } of inside) {
    writeFileSync(join(root, path), data);
    chmodSync(join(root, path), executable ? 0o755 : 0o644);
  }
  const ways = new Set(big.flatMap((folder) => [...foldersOf(folder), folder]));
  return {
    readOnly: Object.fromEntries(big.map((folder) => [folder, join(root, folder)])),
    rest: files.filter(({ path }) => !isInside(path)),
    isTouchedBy: (changes) => Object.keys(changes).some((path) => isInside(path) || ways.has(path)),
    remove,
  };
}

/** The outermost folders that hold many of the course's files, and nothing else. */
function findBigFolders(files: FileEntry[]): string[] {
  const counts = new Map<string, number>();
  for (const { path, provided } of files)
    for (const folder of foldersOf(path)) counts.set(folder, (counts.get(folder) ?? 0) + (provided ? 1 : -Infinity));
  const isBig = (folder: string): boolean => (counts.get(folder) ?? 0) >= leastFiles;
  return [...counts.keys()].filter((folder) => isBig(folder) && !foldersOf(folder).some(isBig));
}
