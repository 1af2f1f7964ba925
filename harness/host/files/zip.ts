import { once } from 'node:events';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry } from 'yauzl';
import { isInsidePath } from '../../core/model/file.js';
import type { Unsafe } from '../../core/model/submission.js';
import { Ungradable } from '../../core/submission/errors.js';
import { isLitter } from '../../core/submission/litter.js';
import { messageOf } from '../../core/support/errors.js';

export interface ZipEntry {
  /** A folder's ends in a slash. */
  path: string;
  size: number;
  executable: boolean;
  /** Why it must not be unpacked. */
  refusal?: Unsafe | undefined;
  read(): Promise<Buffer>;
}

export interface Zip {
  entries: ZipEntry[];
  close(): void;
}

export function refusalOf(path: string, isLink: boolean): Unsafe | undefined {
  if (isLink) return 'link';
  return isInsidePath(path.replace(/\/$/, '')) ? undefined : 'outside';
}

/** Lists a zip without unpacking it. An entry that is larger than it claims fails when it is read. */
export async function openZip(source: string | Buffer, name: string, mostEntries: number): Promise<Zip> {
  const fail = (error: unknown): never => {
    if (error instanceof Ungradable) throw error;
    const cause = messageOf(error).replace(/\.? Either.*|\.$/, '');
    throw new Ungradable(`${name} is not a readable zip (${cause}). Make it again.`);
  };
  const options = { autoClose: false, decodeStrings: false };
  const opening =
    typeof source === 'string' ? yauzl.openPromise(source, options) : yauzl.fromBufferPromise(source, options);
  const zip = await opening.catch(fail);
  const bytesOf = async (entry: Entry, path: string): Promise<Buffer> => {
    if (entry.isEncrypted()) throw new Ungradable(`${name} is locked with a password. Make it again without one.`);
    const chunks: Buffer[] = [];
    await once(
      (await zip.openReadStreamPromise(entry)).on('data', (chunk) => chunks.push(chunk)),
      'end',
    );
    const data = Buffer.concat(chunks);
    if (crc32(data) !== entry.crc32) throw new Error(`the checksum of ${path} is wrong`);
    return data;
  };
  const entries: ZipEntry[] = [];
  try {
    if (zip.entryCount > mostEntries)
      throw new Ungradable(`${name} has more than ${mostEntries} entries, which is the limit.`);
    for await (const entry of zip.eachEntry()) {
      const path = nameOf(entry);
      const mode = entry.externalFileAttributes >>> 16;
      const refusal = refusalOf(path, (mode & 0o170000) === 0o120000);
      const read = (): Promise<Buffer> => bytesOf(entry, path).catch(fail);
      if (path && !isLitter(path))
        entries.push({ path, size: entry.uncompressedSize, executable: (mode & 0o100) !== 0, refusal, read });
    }
  } catch (error) {
    zip.close();
    fail(error);
  }
  return { entries, close: () => zip.close() };
}

/** Many programs write UTF-8 names without saying so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  const isUtf8 = !fileNameRaw.toString().includes('\ufffd');
  const flags = isUtf8 ? generalPurposeBitFlag | 0x800 : generalPurposeBitFlag;
  return yauzl
    .getFileNameLowLevel(flags, fileNameRaw, extraFields, false)
    .replace(/^(\.\/)+/, '')
    .normalize();
}
