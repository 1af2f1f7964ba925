import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { type Assignment, programNames } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import { isLitter } from '../../core/submission/litter.js';
import { readFolder } from '../files/disk.js';
import { namedPathsOf, specFiles } from '../files/load-assignment.js';

/** All that grading reads, with paths relative to the assignment: enough to grade on another machine. */
export async function assignmentFiles(assignment: Assignment): Promise<FileEntry[]> {
  const { folder, starter, provided } = assignment;
  const within = (path: string): string => relative(folder, path).replaceAll(sep, '/');
  const filesAt = (path: string): FileEntry[] =>
    statSync(path).isDirectory()
      ? readFolder(path).map((file) => ({ ...file, path: within(resolve(path, file.path)) }))
      : [{ path: within(path), data: readFileSync(path) }];
  const named = await namedPathsOf(assignment);
  const files = [...specFiles(folder), starter, provided, ...named, ...referencePaths(assignment)]
    .flatMap((path) => (path && existsSync(path) ? filesAt(path) : []))
    .filter(({ path }) => !isLitter(path) || named.includes(resolve(folder, path)));
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

function referencePaths({ reference, programs }: Assignment): string[] {
  if (!reference) return [];
  if ('module' in reference) return existsSync(reference.module) ? moduleFiles(reference.module) : [];
  const needsOthers =
    programNames(programs).length > 1 || programs.some(({ files, build }) => files.length > 0 || build);
  const isFolder = statSync(reference.solution, { throwIfNoEntry: false })?.isDirectory();
  return [needsOthers && !isFolder ? dirname(reference.solution) : reference.solution];
}

/** A module may import others beside it. */
function moduleFiles(entry: string): string[] {
  const found = new Set([entry]);
  for (const file of found) {
    for (const [, name] of readFileSync(file, 'utf8').matchAll(/["'](\.\.?\/[^"'\n]+\.(?:[cm]?js|json))["']/g)) {
      const path = resolve(dirname(file), name as string);
      if (existsSync(path)) found.add(path);
    }
  }
  return [...found];
}
