/** Checks on the files that cases name as their input or their output. */
import { join, normalize } from 'pathe';
import type { Case } from '../model/assignment.js';
import { bytesOf } from '../model/file.js';
import type { Place } from './place.js';

/** `handedOut` are the folders of the assignment that students get. */
export function checkNamedStreams(item: Case, handedOut: string[], outputKiB: number, place: Place): void {
  for (const { paths = {}, turns } of 'scripts' in item ? item.scripts : []) {
    for (const path of item.hidden ? Object.values(paths) : []) {
      const folder = handedOut.find((name) => normalize(name) === '.' || holds(name, path));
      if (path && folder)
        place.at('hidden').fail(`${path} lies in ${folder}, which students get. Move it out of that folder.`);
    }
    const needed = paths.transcript ? Math.ceil(bytesOf(turns[0]?.prints?.join('') ?? '').length / 1024) : 0;
    if (needed > outputKiB)
      place
        .at('transcript')
        .fail(
          `${paths.transcript} has ${needed} KiB, but a run may print only ${outputKiB}. Raise "outputKiB" under "limits" in assignment.yaml.`,
        );
  }
}

/** Some file systems take no notice of the case of letters. */
const holds = (folder: string, path = ''): boolean => path.toLowerCase().startsWith(join(folder, '/').toLowerCase());
