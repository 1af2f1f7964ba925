/** A file held in memory. Its path is relative, with forward slashes. */
export interface FileEntry {
  path: string;
  data: Uint8Array;
  executable?: boolean;
  /** The course supplied it, so it is not the student's work. */
  provided?: boolean;
}

/** New contents by path. Null removes the file. */
export type FileChanges = Record<string, Uint8Array | null>;

/** The changes that write these files. */
export const changesOf = (files: FileEntry[]): FileChanges =>
  Object.fromEntries(files.map(({ path, data }) => [path, data]));

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];

export const bytesOf = (text: string): Uint8Array => encoder.encode(text);
/** Reads UTF-8. For a file as people save it, use `decode`. */
export const textOf = (data: Uint8Array | null | undefined): string => (data ? decoder.decode(data) : '');
export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a === b || (a.length === b.length && a.every((byte, index) => byte === b[index]));

export const textFile = (path: string, text: string, executable = false): FileEntry => ({
  path,
  data: bytesOf(text),
  executable,
});

export const under = (folder: string, files: FileEntry[]): FileEntry[] =>
  files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));

/** True for a relative path that stays inside the folder it is joined to. */
export function isInsidePath(path: string): boolean {
  return !/[\\\0]|^[a-z]:/i.test(path) && path.split('/').every((part) => !['', '.', '..'].includes(part));
}

export function overlay(files: FileEntry[], changes: FileChanges): FileEntry[] {
  const paths = new Set(Object.keys(changes));
  if (paths.size === 0) return files;
  const added = Object.entries(changes).flatMap(([path, data]) => (data ? [{ path, data }] : []));
  // A file gives way to a folder of the same name, and a folder to a file.
  const foldersOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  const folders = new Set([...paths].flatMap(foldersOf));
  const stays = ({ path }: FileEntry): boolean =>
    !folders.has(path) && ![path, ...foldersOf(path)].some((part) => paths.has(part));
  return [...files.filter(stays), ...added];
}
