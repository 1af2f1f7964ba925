import { extname } from 'pathe';
import type { FileChanges } from '../../core/model/file.js';

/** They are copied for each call, in time that the program's limit does not count. */
const mostAddedBytes = 16 * 2 ** 20;
/** What a runtime may load in place of a module, beside its sources. */
const loadable = /\.(py[cw]|so|[cm]?[jt]s|node|class|jar)$|(^|\/)(package\.json$|node_modules\/)/;

const sizeOf = (files: FileChanges): number => Object.values(files).reduce((sum, data) => sum + (data?.length ?? 0), 0);

/**
 * The case's files with the changes that a program has made so far. Code is left out, since the reference would run
 * it, and it could then read the solution. Throws if the program has added too much.
 */
export function filesForStandIn(given: FileChanges, changes: FileChanges, main: string): FileChanges {
  const data = Object.entries(changes).filter(([path]) => extname(path) !== extname(main) && !loadable.test(path));
  const files = { ...given, ...Object.fromEntries(data) };
  if (sizeOf(files) > 2 * sizeOf(given) + mostAddedBytes) throw new Error('The files are too large.');
  return files;
}
