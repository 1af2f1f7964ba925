import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import type { FileEntry } from '../../core/model/file.js';

export function zipOf(files: FileEntry[]): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const { path, data, executable } of files)
    zip.addBuffer(Buffer.from(data), path, { mode: executable ? 0o100755 : 0o100644 });
  zip.end();
  return buffer(zip.outputStream);
}
