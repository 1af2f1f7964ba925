import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, messageOf } from '../../core/support/errors.js';
import { writeAtomically } from '../../host/files/disk.js';
import { Halt } from '../backend.js';

const mends: Record<string, string> = {
  ENOSPC: 'the disk is full; free some space',
  EDQUOT: 'your disk quota is used up; free some space',
  EROFS: 'the disk is read-only; copy the folder elsewhere',
  EACCES: 'it is not yours to write; change its permissions',
  EPERM: 'it is locked or not yours to write; close any program that has it open',
  EBUSY: 'another program has it open; close that',
  EISDIR: 'a folder has its name; move that away',
};

/** One sentence for a failure to write that the user can mend. Any other error is given back as it is. */
export function writeFailure(path: string, error: unknown): unknown {
  const mend = mends[codeOf(error) ?? ''];
  return mend ? new Halt(`${path} cannot be written, as ${mend}, and run the same command again.`) : error;
}

/** Writes a file of the grade folder, whole or not at all. */
export function put(path: string, data: string | Uint8Array, flush = false): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, data, flush);
  } catch (error) {
    throw writeFailure(path, error);
  }
}

export function contentsOf(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw new Halt(`${path} cannot be read (${codeOf(error) ?? messageOf(error)}).`);
  }
}

export function putIfChanged(path: string, text: string): void {
  if (contentsOf(path)?.toString() !== text) put(path, text);
}

export const foldersIn = (path: string): string[] =>
  existsSync(path)
    ? readdirSync(path, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []))
    : [];
