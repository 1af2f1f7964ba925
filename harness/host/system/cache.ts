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

/** Throws unless the file holds just what was written under this name. Two commands may have written it at once. */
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

type Key = (string | Uint8Array)[];

const fileOf = (key: Key): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'stepgrade', digest(...key));

/** What was kept under `key`, unless it is gone or damaged. */
export function kept<T>(key: Key): T | undefined {
  try {
    return readEntry(fileOf(key));
  } catch {
    return undefined;
  }
}

export function keep(key: Key, value: unknown): void {
  try {
    writeEntry(fileOf(key), value);
  } catch {
    // It is made again next time.
  }
}

/** What `make` gives, kept on disk under `key`. A cache that is damaged, or cannot be written, only costs time. */
export async function cached<T>(key: Key, make: () => Promise<T>): Promise<T> {
  const found = kept<T>(key);
  if (found !== undefined) return found;
  const value = await make();
  keep(key, value);
  return value;
}
