import type { Upload } from '../../core/model/submission.js';
import {
  deepest,
  leftOutPackages,
  packagesQuota,
  submissionQuota,
  type Tally,
  Ungradable,
} from '../../core/submission/errors.js';
import type { ZipEntry } from './zip.js';

export const isZip = (path: string): boolean => /\.zip$/i.test(path);

/** Reads entries of a zip, each under the path that it has now. */
export async function readEntries(all: ZipEntry[], tally: Tally): Promise<Upload> {
  const isPackage = ({ path }: ZipEntry): boolean => /(^|\/)node_modules\//.test(path);
  const packages = all.filter(isPackage);
  const fit =
    packages.length <= packagesQuota.files &&
    packages.reduce((total, { size }) => total + size, 0) <= packagesQuota.bytes;
  const entries = all.filter((entry) => !isPackage(entry) || (fit && !entry.refusal));
  const upload: Upload = { files: [], repairs: fit ? [] : [leftOutPackages] };
  const seen = new Map<string, Buffer>();
  for (const { path, size } of entries) tally.add(path, size);
  for (const { path, refusal, executable, read } of entries) {
    if (refusal) upload.repairs.push(`Left out ${path}, which ${refusal}.`);
    else if (path && !path.endsWith('/')) {
      const data = await read();
      if (seen.get(path)?.equals(data) === false)
        throw new Ungradable(`Two different files are both named ${path}. Hand in only one.`);
      if (!seen.has(path)) upload.files.push({ path, data, executable });
      seen.set(path, data);
    }
  }
  return upload;
}

/** Replaces each zip among the files with a folder of its name. */
export async function unpackZips({ files, repairs }: Upload, tally: Tally, depth = 1): Promise<Upload> {
  const result: Upload = { files: files.filter(({ path }) => !isZip(path)), repairs: [...repairs] };
  for (const { path, data } of files.filter((file) => isZip(file.path))) {
    try {
      if (depth > deepest.zips)
        throw new Ungradable(`Zips are nested more than ${deepest.zips} deep, which is the limit.`);
      const zip = await (await import('./zip.js')).openZip(Buffer.from(data), path, 20 * submissionQuota.files);
      const entries = zip.entries.map((entry) => ({ ...entry, path: `${path}/${entry.path}` }));
      const inner = await unpackZips(await readEntries(entries, tally), tally, depth + 1);
      result.files.push(...inner.files);
      result.repairs.push(`Unpacked ${path}.`, ...inner.repairs);
    } catch (error) {
      if (!(error instanceof Ungradable) || files.length === 1) throw error;
      result.repairs.push(`Left out ${path}. ${error.message}`);
    }
  }
  return result;
}
