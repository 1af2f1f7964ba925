import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { writeAtomically } from '../files/disk.js';

export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}

/** What `make` gives, kept on disk under `key`. A cache that cannot be read or written only costs time. */
export async function cached<T>(key: (string | Uint8Array)[], make: () => Promise<T>): Promise<T> {
  const file = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'stepgrade', digest(...key));
  try {
    return deserialize(readFileSync(file));
  } catch {
    const value = await make();
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      writeAtomically(file, serialize(value));
    } catch {
      // It is made again next time.
    }
    return value;
  }
}
