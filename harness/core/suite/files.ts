import { extname } from 'pathe';
import type { FileEntry } from '../model/file.js';
import type { Language } from '../model/language.js';
import type { Submission } from '../model/submission.js';
import { withProvided } from '../submission/provided.js';

const stemOf = (path: string): string => path.slice(0, path.length - extname(path).length);

/** A program among a suite's files, without the student's settings and whatever could be loaded in place of those files. */
export function withSuiteFiles(
  { program, files: own }: Pick<Submission, 'program' | 'files'>,
  laid: FileEntry[],
  { suites, extensions }: Language,
): FileEntry[] {
  const stems = laid.filter(({ path }) => extensions.includes(extname(path))).map(({ path }) => stemOf(path));
  const shadows = (path: string): boolean =>
    path !== program.main &&
    extensions.includes(extname(path)) &&
    stems.some((stem) => stemOf(path) === stem || path.startsWith(`${stem}/`));
  const files = own.filter(({ path, provided }) => provided || !(suites?.isSetting(path) || shadows(path)));
  return withProvided(
    { program, files, repairs: [] },
    laid.map((file) => ({ ...file, provided: true })),
  ).files;
}
