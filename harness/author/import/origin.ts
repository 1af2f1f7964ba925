/** Reads the folder, archive or file that is imported. Nothing in it is trusted. */
import { existsSync, lstatSync, readlinkSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'pathe';
import { type FileEntry, textOf, under } from '../../core/model/file.js';
import { isArchive } from '../../core/submission/archives.js';
import { archivesQuota, Tally } from '../../core/submission/errors.js';
import { UsageError } from '../../core/support/errors.js';
import { byName } from '../../core/support/text.js';
import { entryAt, listFolder } from '../../host/files/folder.js';
import { openArchive } from '../../host/files/unpack.js';
import type { ZipEntry } from '../../host/files/zip.js';
import { type Origin, type Remark, within } from './draft.js';

/** A file that describes a project stands for the project. */
const manifest = /\/(\.github\/.*|\.meta\/config\.json|problem\.yaml|\.cs50\.ya?ml|run_autograder|[^/]+\.ok)$/;

export async function readOrigin(given: string): Promise<Pick<Origin, 'name' | 'files' | 'remarks'>> {
  if (!existsSync(given))
    throw new UsageError(`${given} does not exist. Give the folder or zip that holds your tests.`);
  const path = statSync(given).isFile() ? resolve(given).replace(manifest, '') : resolve(given);
  const remarks: Remark[] = [];
  if (statSync(path).isDirectory()) {
    const targetOf = (entry: ZipEntry): string | undefined =>
      lstatSync(join(path, entry.path)).isSymbolicLink() ? readlinkSync(join(path, entry.path)) : undefined;
    return {
      name: basename(path),
      files: await filesOf(listFolder(path, archivesQuota.files), targetOf, remarks),
      remarks,
    };
  }
  const file = entryAt(path, basename(path));
  if (file.refusal) throw new UsageError(`${given} is not a file or a folder.`);
  new Tally(archivesQuota).add(file.path, file.size);
  const entries = isArchive(path) ? await openArchive(await file.read(), file.path, archivesQuota) : [file];
  const targetOf = async (entry: ZipEntry): Promise<string | undefined> =>
    entry.refusal === 'link' ? textOf(await entry.read()) : undefined;
  const files = await filesOf(entries, targetOf, remarks);
  // An archive that was made of a folder has that folder at its top.
  const top = /^[^./][^/]*(?=\/)/.exec(files[0]?.path ?? '')?.[0] ?? '';
  const inner = within(top, files);
  const isWrapped = inner.length === files.length && !/^(tests?|src)$/.test(top);
  return { name: file.path.replace(/(\.tar)?\.\w+$/, ''), files: isWrapped ? inner : files, remarks };
}

/** A link is followed only to another of the entries, so that no file of this machine gets into the assignment. */
async function filesOf(
  entries: ZipEntry[],
  targetOf: (entry: ZipEntry) => string | undefined | Promise<string | undefined>,
  remarks: Remark[],
): Promise<FileEntry[]> {
  const tally = new Tally(archivesQuota);
  const wanted = entries.filter(({ path }) => !path.endsWith('/') && !/(^|\/)node_modules\//.test(path));
  for (const { path, size } of wanted) tally.add(path, size);
  const plain = new Map<string, FileEntry>();
  for (const { path, refusal, executable, read } of wanted)
    if (!refusal) plain.set(path, { path, data: await read(), executable });
  const files = [...plain.values()];
  for (const entry of wanted.filter(({ refusal }) => refusal)) {
    const target = entry.refusal === 'outside' ? undefined : await targetOf(entry);
    const path = target === undefined || target.startsWith('/') ? '..' : join(dirname(entry.path), target);
    const file = plain.get(path);
    const linked = file ? [{ ...file, path: entry.path }] : under(entry.path, within(path, [...plain.values()]));
    for (const copy of linked) tally.add(copy.path, copy.data.length);
    files.push(...linked);
    if (linked.length === 0)
      remarks.push({ file: entry.path, text: 'It is not a plain file inside what is imported, so it was not read.' });
  }
  return files.sort((a, b) => byName(a.path, b.path));
}
