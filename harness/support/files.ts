/** A file held in memory. Its path is relative, with forward slashes. */
export interface FileEntry {
  path: string;
  data: Buffer;
  executable?: boolean;
}

/** True for a relative path that stays inside the folder it is joined to. */
export function isInsidePath(path: string): boolean {
  return !/[\\\0]|^[a-z]:/i.test(path) && path.split('/').every((part) => !['', '.', '..'].includes(part));
}
