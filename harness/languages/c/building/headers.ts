/** Where a build finds headers: the submission's folders, the course's, and ours. */
import { posix } from 'node:path';
import { type FileEntry, textFile, under } from '../../../core/model/file.js';
import type { Note } from '../../../core/model/recording.js';
import { asset } from '../../../host/system/package.js';

/** Searched before the system's folders. */
export const firstFolder = '.stepgrade/first';
/** Searched after them. */
export const lastFolder = '.stepgrade/include';

export const ownHeaders = (): FileEntry[] =>
  under(
    '.stepgrade',
    ['first/random', 'first/bits/stl_algo.h', 'include/conio.h', 'include/windows.h'].map((path) =>
      textFile(path, asset('languages/c', path)),
    ),
  );

const isHeader = ({ path }: FileEntry): boolean => /\.(h|hh|hpp|hxx|tpp)$/i.test(path);

/** Each folder that holds one of these headers, and those above it, as for "shapes/Box.h" under include/. */
export function headerFolders(files: FileEntry[]): string[] {
  const folders = files
    .filter(isHeader)
    .flatMap(({ path }) => [...`./${path}`.matchAll(/\//g)].map(({ index }) => `./${path}`.slice(0, index)));
  return [...new Set(folders)].sort((a, b) => a.length - b.length).slice(0, 50);
}

/** A student's string.h must not hide the system's, but a course's header wins over one that is installed. */
export const includeOptions = (files: FileEntry[]): string[] => [
  ...[firstFolder, ...headerFolders(files.filter(({ provided }) => provided))].flatMap((folder) => ['-I', folder]),
  ...headerFolders(files).flatMap((folder) => ['-iquote', folder, '-idirafter', folder]),
  ...['-idirafter', lastFolder],
];

/** If the build lacks a header that Windows would have found, a header of that name that leads to the real one. */
export function aliasFor(output: string, files: FileEntry[]): { file: FileEntry; notes: Note[] } | undefined {
  const [, gcc, clang] =
    /fatal error: (?:([\w\\/ .-]+): No such file|'([\w\\/ .-]+)' file not found)/.exec(output) ?? [];
  const name = gcc ?? clang ?? '';
  const path = `${lastFolder}/${name}`;
  const ending = posix.normalize(`/${name.replaceAll('\\', '/')}`).toLowerCase();
  const real = files.find((file) => `/${file.path}`.toLowerCase().endsWith(ending));
  if (!real || posix.normalize(path) !== path || files.some((file) => file.path === path)) return undefined;
  const file = textFile(path, `#include "${posix.relative(`/${posix.dirname(path)}`, `/${real.path}`)}"\n`);
  return { file, notes: real.path.startsWith(lastFolder) ? [] : [{ code: 'windows-include', detail: name }] };
}

/** A note for each of our stand-ins for Windows's headers that a compiler's list of dependencies names. */
export const windowsNotes = (dependencies: string): Note[] =>
  ['conio.h', 'windows.h']
    .filter((name) => dependencies.includes(`${lastFolder}/${name}`))
    .map((detail) => ({ code: 'windows-header', detail }));
