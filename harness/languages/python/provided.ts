import type { FileEntry } from '../../core/model/file.js';

/** The course's Python files, for the hook. A folder stands for all in it if it holds none of the student's. */
export function providedPaths(files: FileEntry[]): string[] {
  const sources = files.filter(({ path }) => path.endsWith('.py'));
  const withFolders = (path: string): string[] =>
    path.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
  const own = new Set(sources.flatMap(({ path, provided }) => (provided ? [] : withFolders(path))));
  return [...new Set(sources.flatMap(({ path }) => withFolders(path).find((part) => !own.has(part)) ?? []))];
}
