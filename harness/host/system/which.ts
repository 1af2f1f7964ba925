import { resolve } from 'node:path';
import finder from 'which';

/** The full path of a program given by name or by path, if it exists. Windows starts `scripts` only through a shell. */
export function which(name: string, { scripts = false } = {}): string | undefined {
  const found = finder.sync(name, { nothrow: true, pathExt: scripts ? '.EXE;.BAT;.CMD' : '.EXE' });
  return found ? resolve(found) : undefined;
}
