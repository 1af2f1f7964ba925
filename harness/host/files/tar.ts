import { gunzipSync } from 'node:zlib';
import { Parser } from 'tar/parse';
import { type Quota, Ungradable } from '../../core/submission/errors.js';
import { codeOf, messageOf } from '../../core/support/errors.js';
import { refusalOf, type ZipEntry } from './zip.js';

/** The entries of a tar, which may be compressed with gzip. */
export async function openTar(data: Buffer, name: string, most: Quota): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  try {
    let tar = data;
    // The parser would unpack gzip too, with no limit. Some browsers compress a download a second time.
    for (let times = 0; tar[0] === 0x1f && tar[1] === 0x8b; times++) {
      if (times === 2) throw new Error('it is compressed over and over');
      tar = gunzipSync(tar, { maxOutputLength: most.bytes });
    }
    await new Promise((resolve, reject) => {
      const parser = new Parser({ strict: true, brotli: false, zstd: false });
      parser.on('error', reject).on('end', resolve);
      parser.on('entry', (entry) => {
        const chunks: Buffer[] = [];
        entry.on('data', (chunk: Buffer) => chunks.push(chunk));
        const path = entry.path.replace(/^(\.(\/|$))+/, '').normalize();
        const isFolder = entry.type === 'Directory';
        if (path)
          entries.push({
            path: isFolder ? path.replace(/\/?$/, '/') : path,
            size: entry.size,
            executable: ((entry.mode ?? 0) & 0o100) !== 0,
            refusal: refusalOf(path, !isFolder && !/^(Old|Contiguous)?File$/.test(entry.type)),
            read: async () => Buffer.concat(chunks),
          });
      });
      parser.end(tar);
    });
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE')
      throw new Ungradable(`${name} unpacks to more than ${most.bytes / 2 ** 20} MiB, which is the limit.`);
    throw new Ungradable(
      `${name} is not a readable tar (${messageOf(error).replace(/^TAR_\w+: /, '')}). Make it again.`,
    );
  }
  if (entries.length > most.files)
    throw new Ungradable(`${name} has more than ${most.files} entries, which is the limit.`);
  return entries;
}
