import { type FileEntry, sameBytes } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { Repair, Upload } from '../../core/model/submission.js';
import { isArchive, refusalOfArchive } from '../../core/submission/archives.js';
import { lacksProgram, openDocuments } from '../../core/submission/documents.js';
import { archivesQuota, deepest, type Quota, Tally, Ungradable } from '../../core/submission/errors.js';
import { sift } from '../../core/submission/litter.js';
import type { ZipEntry } from './zip.js';

export const isZip = (path: string): boolean => /\.zip$/i.test(path);

/** Goes by the first bytes before the name, since students change an ending to get past a course site. */
export async function openArchive(data: Buffer, path: string, most: Quota): Promise<ZipEntry[]> {
  const refusal = refusalOfArchive(path, data);
  if (refusal) throw new Ungradable(refusal);
  const isTar = data.toString('hex', 0, 2) === '1f8b' || data.toString('latin1', 257, 262) === 'ustar';
  if (data.toString('latin1', 0, 2) === 'PK' || (isZip(path) && !isTar))
    return (await (await import('./zip.js')).openZip(data, path, most.files)).entries;
  return (await import('./tar.js')).openTar(data, path, most);
}

/** One student's files as they are read, with each archive opened as a folder of its name. */
class Reading {
  readonly files = new Map<string, FileEntry>();
  readonly repairs: Repair[] = [];
  /** Why an archive was left out. */
  readonly failures: Ungradable[] = [];

  constructor(private readonly tally: Tally) {}

  async add(entries: ZipEntry[], depth: number): Promise<void> {
    const { kept, repairs } = sift(entries);
    this.repairs.push(...repairs);
    for (const { path, size } of kept) this.tally.add(path, isArchive(path) ? 0 : size);
    const archives = new Set<ZipEntry>();
    for (const entry of kept) {
      const { path, refusal, executable } = entry;
      if (refusal && !path.includes('node_modules/')) this.repairs.push({ kind: 'left-out', path, why: refusal });
      if (refusal || !path || path.endsWith('/')) continue;
      if (isArchive(path)) archives.add(entry);
      else this.keep({ path, data: await entry.read(), executable });
    }
    for (const archive of archives) await this.unpack(archive, depth);
  }

  private keep(file: FileEntry): void {
    const earlier = this.files.get(file.path);
    if (earlier && !sameBytes(earlier.data, file.data))
      throw new Ungradable(`Two different files are both named ${file.path}. Hand in only one.`);
    this.files.set(file.path, file);
  }

  /** All of an archive is taken, or none of it. */
  private async unpack({ path, size, read }: ZipEntry, depth: number): Promise<void> {
    const inner = new Reading(this.tally);
    try {
      if (depth > deepest.zips)
        throw new Ungradable(`Archives are nested more than ${deepest.zips} deep, which is the limit.`);
      this.tally.addArchive(path, size);
      const entries = await openArchive(await read(), path, archivesQuota);
      await inner.add(
        entries.map((entry) => ({ ...entry, path: `${path}/${entry.path}` })),
        depth + 1,
      );
    } catch (error) {
      if (!(error instanceof Ungradable)) throw error;
      this.failures.push(error);
      this.repairs.push({ kind: 'bad-archive', path, error: error.message });
      return;
    }
    for (const file of inner.files.values()) this.keep(file);
    this.repairs.push({ kind: 'unpacked', path }, ...inner.repairs);
    this.failures.push(...inner.failures);
  }
}

/** Reads what one student handed in. Without `programs`, notebooks stay as they are. */
export async function uploadOf(entries: ZipEntry[], programs: ProgramSpec[]): Promise<Upload> {
  const reading = new Reading(new Tally());
  await reading.add(entries, 1);
  const upload = openDocuments({ files: [...reading.files.values()], repairs: reading.repairs }, programs);
  const [failure] = reading.failures;
  // The program is most likely in the archive, so that is the cause to give.
  if (failure && (programs.length > 0 ? lacksProgram(upload.files, programs) : upload.files.length === 0))
    throw failure;
  return upload;
}
