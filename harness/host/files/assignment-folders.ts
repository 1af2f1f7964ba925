import { existsSync } from 'node:fs';
import type { Assignment } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import { readFolder } from './disk.js';

function folderFiles(key: 'starter' | 'provided', folder: string | undefined): FileEntry[] {
  if (folder && !existsSync(folder))
    throw new UsageError(
      `The ${key === 'starter' ? key : 'folder'} ${folder} does not exist. Correct "${key}" in assignment.yaml.`,
    );
  return folder ? readFolder(folder) : [];
}

export const starterOf = ({ starter }: Assignment): FileEntry[] => folderFiles('starter', starter);

export const providedOf = ({ provided }: Assignment): FileEntry[] =>
  folderFiles('provided', provided).map((file) => ({ ...file, provided: true }));
