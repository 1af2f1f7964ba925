import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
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
  const broken = (error: unknown): Ungradable =>
    new Ungradable(
      `${name} is not a readable zip (${messageOf(error).replace(/\.? Either.*|\.$/, '')}). Make it again.`,
    );
  const zip = await new Promise<ZipFile>((resolve, reject) => {
    const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
    const done = (error: Error | null, opened: ZipFile): void => (error ? reject(broken(error)) : resolve(opened));
    if (typeof source === 'string') yauzl.open(source, options, done);
    else yauzl.fromBuffer(source, options, done);
  });
  const entries: ZipEntry[] = [];
  try {
    if (zip.entryCount > mostEntries)
      throw new Ungradable(`${name} has more than ${mostEntries} entries, which is the limit.`);
    await new Promise((resolve, reject) => {
      zip.on('end', resolve).on('error', (error) => reject(broken(error)));
      zip.on('entry', (entry: Entry) => {
        const path = nameOf(entry);
        const mode = entry.externalFileAttributes >>> 16;
        const refusal = refusalOf(path, (mode & 0o170000) === 0o120000);
        const read = async (): Promise<Buffer> => {
          if (entry.isEncrypted())
            throw new Ungradable(`${name} is locked with a password. Make it again without one.`);
          try {
            const data = await bytesOfEntry(zip, entry);
            if (crc32(data) !== entry.crc32) throw new Error(`the checksum of ${path} is wrong`);
            return data;
          } catch (error) {
            throw broken(error);
          }
        };
        if (path && !isLitter(path))
          entries.push({ path, size: entry.uncompressedSize, executable: (mode & 0o100) !== 0, refusal, read });
        zip.readEntry();
      });
      zip.readEntry();
    });
  } catch (error) {
    zip.close();
    throw error;
  }
  return { entries, close: () => zip.close() };
}

function bytesOfEntry(zip: ZipFile, entry: Entry): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    zip.openReadStream(entry, (error, stream) => {
      if (error) return reject(error);
      const chunks: Buffer[] = [];
      stream
        .on('data', (chunk) => chunks.push(chunk))
        .on('error', reject)
        .on('end', () => resolve(Buffer.concat(chunks)));
    });
  });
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
