import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FileEntry } from '../../core/model/file.js';
import type { Upload } from '../../core/model/submission.js';
import { leftOutPackages, packagesQuota, Tally, Ungradable } from '../../core/submission/errors.js';
import { codeOf } from '../../core/support/errors.js';

const litter =
  /(^|\/)(__MACOSX|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|\.git|\.idea|\.vscode|__pycache__|\.?venv|\.ipynb_checkpoints|\.stepgrade)(\/|$)/i;

/** What operating systems, editors and tools leave behind. */
export const isLitter = (path: string): boolean => litter.test(path);

export function readOne(file: string, path: string, tally: Tally): FileEntry {
  try {
    const { size, mode } = statSync(file);
    tally.add(path, size);
    return { path: path.normalize(), data: readFileSync(file), executable: (mode & 0o100) !== 0 };
  } catch (error) {
    throw error instanceof Ungradable
      ? error
      : new Ungradable(`${path} cannot be read (${codeOf(error)}). Check its name and permissions.`);
  }
}

/** Reads an untrusted folder. Links are never followed. */
export function readUntrusted(
  folder: string,
  tally: Tally,
  prefix = '',
  upload: Upload = { files: [], repairs: [] },
): Upload {
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = prefix + entry.name;
    if (isLitter(path)) continue;
    if (entry.isFile()) upload.files.push(readOne(join(folder, entry.name), path, tally));
    else if (entry.isDirectory() && entry.name === 'node_modules' && !prefix.includes('node_modules/')) {
      try {
        upload.files.push(...readUntrusted(join(folder, entry.name), new Tally(packagesQuota), `${path}/`).files);
      } catch {
        upload.repairs.push(leftOutPackages);
      }
    } else if (entry.isDirectory()) {
      tally.add(path, 0);
      readUntrusted(join(folder, entry.name), tally, `${path}/`, upload);
    } else if (!path.includes('node_modules/'))
      upload.repairs.push(`Left out ${path}, which is a link or a special file.`);
  }
  return upload;
}
