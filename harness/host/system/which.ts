import { resolve } from 'node:path';
import finder from 'which';

/** The full path of a program given by name or by path, if it exists. */
export function which(name: string): string | undefined {
  // Windows starts a .bat or .cmd file only through a shell.
  const found = finder.sync(name, { nothrow: true, pathExt: '.EXE' });
  return found ? resolve(found) : undefined;
}
