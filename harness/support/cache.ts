import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where stepgrade keeps what it can make again. The folder may not exist, and may not be writable. */
export function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'stepgrade');
}
