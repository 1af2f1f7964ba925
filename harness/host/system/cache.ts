import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { writeAtomically } from '../files/disk.js';

export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}

const checksumLength = 32;

/** Throws unless the file holds just what was written under this name. */
function readEntry<T>(file: string): T {
  const data = readFileSync(file);
  const body = data.subarray(checksumLength);
  if (data.toString('latin1', 0, checksumLength) !== digest(basename(file), body)) throw new Error('It is damaged.');
  return deserialize(body);
}

function writeEntry(file: string, value: unknown): void {
  const body = serialize(value);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeAtomically(file, Buffer.concat([Buffer.from(digest(basename(file), body)), body]));
}

/** What `make` gives, kept on disk under `key`. A cache that is damaged, or cannot be written, only costs time. */
export async function cached<T>(key: (string | Uint8Array)[], make: () => Promise<T>): Promise<T> {
  const file = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'stepgrade', digest(...key));
  try {
    return readEntry(file);
  } catch {
    const value = await make();
    try {
      writeEntry(file, value);
    } catch {
      // It is made again next time.
    }
    return value;
  }
}
