import type { Upload } from '../../core/model/submission.js';
import { archivesQuota, Tally } from '../../core/submission/errors.js';
import { sift } from '../../core/submission/litter.js';
import { openZip } from '../../host/files/zip.js';
import type { Choice } from './choose.js';

/** Reads the chosen files. A zip becomes a folder of its name. */
export async function readUpload(choice: Choice): Promise<Upload> {
  const tally = new Tally();
  const { kept, repairs } = sift((await choice()).map((entry) => ({ ...entry, size: entry.file.size })));
  const upload: Upload = { files: [], repairs };
  for (const { path, file } of kept.sort((a, b) => (a.path < b.path ? -1 : 1))) {
    tally.add(path, file.size);
    const data = new Uint8Array(await file.arrayBuffer());
    if (!/\.zip$/i.test(path)) upload.files.push({ path: path.normalize(), data });
    else {
      upload.files.push(...(await unzip(path, data, tally)));
      upload.repairs.push({ kind: 'unpacked', path });
    }
  }
  return upload;
}

async function unzip(zip: string, data: Uint8Array, tally: Tally): Promise<Upload['files']> {
  const files: Upload['files'] = [];
  for (const { path, size, refusal, read } of (await openZip(Buffer.from(data), zip, archivesQuota.files)).entries) {
    if (refusal || path.endsWith('/') || path.includes('node_modules/')) continue;
    tally.add(path, size);
    files.push({ path: `${zip}/${path}`.normalize(), data: await read() });
  }
  return files;
}
