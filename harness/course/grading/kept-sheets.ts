/** The instructor's roster and gradebook are kept in the folder, so that they need be given only once. */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeFolder } from '../../host/files/disk.js';
import { scratchFolder } from '../../host/system/cleanup.js';
import { type PackedFile, toBase64, unpack } from '../folder/sealed.js';

export const keepSheet = (file: string): PackedFile => ({ path: basename(file), data: toBase64(readFileSync(file)) });

/** The readers of sheets take a path. */
export function withSheet<T>(sheet: PackedFile, read: (file: string) => T): T {
  const { path, remove } = scratchFolder();
  try {
    writeFolder(path, unpack([sheet]));
    return read(join(path, sheet.path));
  } finally {
    remove();
  }
}
