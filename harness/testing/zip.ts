import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';

/** A zip of these files. A path that ends in a slash is an empty folder. */
export function zipped(files: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, data] of Object.entries(files)) {
    if (path.endsWith('/')) zip.addEmptyDirectory(path);
    else zip.addBuffer(Buffer.from(data), path, { compress: data.length > 100 });
  }
  zip.end();
  return buffer(zip.outputStream);
}
