import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { defaultSeed } from '../core/generate/examples.js';
import type { Assignment } from '../core/model/assignment.js';
import type { FileEntry } from '../core/model/file.js';
import type { Submission } from '../core/model/submission.js';
import { readFolder } from '../host/files/disk.js';
import { isLitter } from '../host/files/folder.js';
import { specFiles } from '../host/files/load-assignment.js';
import type { GradeOptions } from '../host/grading/options.js';
import { digest } from '../host/system/cache.js';
import { buildId } from '../host/system/package.js';

/** The files that grading reads: the specs, the starter and the reference. Paths are relative to the assignment. */
export function assignmentFiles({ folder, reference, starter, programs }: Assignment): FileEntry[] {
  const within = (path: string): string => relative(folder, path).replaceAll(sep, '/');
  const filesAt = (path: string): FileEntry[] =>
    statSync(path).isDirectory()
      ? readFolder(path).map((file) => ({ ...file, path: `${within(path)}/${file.path}`.replace(/^\//, '') }))
      : [{ path: within(path), data: readFileSync(path) }];
  const paths = [...specFiles(folder), ...(starter ? [starter] : [])];
  if (reference && 'solution' in reference)
    paths.push(
      programs.some(({ files, build }) => files.length > 0 || build) &&
        !statSync(reference.solution, { throwIfNoEntry: false })?.isDirectory()
        ? dirname(reference.solution)
        : reference.solution,
    );
  const files = paths.filter(existsSync).flatMap(filesAt);
  // A module may import others beside it.
  if (reference && 'module' in reference && existsSync(reference.module))
    files.push(...moduleFiles(reference.module).flatMap(filesAt));
  return [...new Map(files.filter(({ path }) => !isLitter(path)).map((file) => [file.path, file])).values()];
}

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

export const digestOf = (files: FileEntry[]): string => digest(...files.flatMap(({ path, data }) => [path, data]));

/** Gives a function that tells submissions apart. Two with the same fingerprint get the same result. */
export function fingerprinter(
  assignment: Assignment,
  options: GradeOptions,
): (submission: Submission | string) => string {
  const { seed = defaultSeed, followThrough = true, sandbox, python, fork = true } = options;
  const shared = digest(
    buildId(),
    digestOf(assignmentFiles(assignment)),
    JSON.stringify([seed, followThrough, sandbox, python, fork]),
  );
  return (submission) =>
    typeof submission === 'string'
      ? digest(shared, submission)
      : digest(shared, JSON.stringify([submission.program, submission.repairs]), digestOf(submission.files));
}
