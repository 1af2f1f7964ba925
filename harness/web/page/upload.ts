import { unzipSync } from 'fflate';
import { isInsidePath } from '../../core/model/file.js';
import type { Upload } from '../../core/model/submission.js';
import { Tally, Ungradable } from '../../core/submission/errors.js';
import { isLitter, sift } from '../../core/submission/litter.js';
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
      upload.files.push(...unzip(path, data, tally));
      upload.repairs.push({ kind: 'unpacked', path });
    }
  }
  return upload;
}

function unzip(zip: string, data: Uint8Array, tally: Tally): Upload['files'] {
  const pathOf = (name: string): string => `${zip}/${name.replaceAll('\\', '/').replace(/^(\.\/)+/, '')}`.normalize();
  try {
    const entries = unzipSync(data, {
      filter({ name, originalSize }) {
        const path = pathOf(name);
        const isWanted = isInsidePath(path) && !isLitter(path) && !path.includes('node_modules/');
        if (isWanted) tally.add(path, originalSize);
        return isWanted;
      },
    });
    return Object.entries(entries).map(([name, data]) => ({ path: pathOf(name), data }));
  } catch (error) {
    throw error instanceof Ungradable ? error : new Ungradable(`${zip} is not a readable zip. Make it again.`);
  }
}
