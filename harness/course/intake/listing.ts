/** The paths in a class's download, folder or archive alike. Nothing is read until a student's turn comes. */
import { existsSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { isArchive } from '../../core/submission/archives.js';
import { UsageError } from '../../core/support/errors.js';
import { entryAt, listFolder } from '../../host/files/folder.js';
import { isZip, openArchive } from '../../host/files/unpack.js';
import { openZip, type Zip, type ZipEntry } from '../../host/files/zip.js';

const most = { files: 1_000_000, bytes: 2 ** 30 };

/** `skipped` is a folder that must not be taken for a submission. */
export async function listInput(input: string, skipped: string): Promise<Zip> {
  if (!existsSync(input))
    throw new UsageError(`${input} does not exist. Give the folder or zip that holds the class's submissions.`);
  if (statSync(input).isDirectory())
    return { entries: listFolder(resolve(input), most.files, resolve(skipped)), close: () => {} };
  if (isZip(input)) return openZip(input, basename(input), most.files);
  if (isArchive(input)) return { entries: await listInMemory(entryAt(input, basename(input))), close: () => {} };
  throw new UsageError(`${input} is not a folder, a zip or a tar. To grade one program, use "stepgrade check".`);
}

export async function listInMemory({ path, size, read }: ZipEntry): Promise<ZipEntry[]> {
  if (size > most.bytes) throw new UsageError(`${path} is larger than 1 GiB. Unpack it first.`);
  return openArchive(await read(), path, most);
}
