import { zipSync } from 'fflate';
import type { FileEntry } from '../../../core/model/file.js';
import { make } from '../dom.js';

/** One file is saved as it is, and several as a zip with this name. Gives the name that it was saved under. */
export function download(files: FileEntry[], zipName: string): string {
  const [only] = files;
  const { path, data } =
    only && files.length === 1 && !only.path.includes('/')
      ? only
      : { path: `${zipName}.zip`, data: zipSync(Object.fromEntries(files.map((file) => [file.path, file.data]))) };
  // With a type of text, a browser may add .txt to the name.
  const href = URL.createObjectURL(new Blob([data as BlobPart], { type: 'application/octet-stream' }));
  make('a', { href, download: path }).click();
  return path;
}
