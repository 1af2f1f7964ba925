import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FileEntry } from '../../core/model/file.js';
import type { NamedFiles } from '../../core/spec/place.js';
import { UsageError } from '../../core/support/errors.js';
import { digest } from '../system/cache.js';
import { readFolder } from './disk.js';

export interface Asked {
  kind: 'file' | 'folder';
  path: string;
}

/** Reads each file that specs name once, and notes which they were. */
export class AssignmentFiles implements NamedFiles {
  readonly asked: Asked[] = [];
  private readonly found = new Map<string, FileEntry[] | undefined>();

  constructor(private readonly root: string) {}

  file(path: string): Uint8Array | undefined {
    return this.read({ kind: 'file', path })?.[0]?.data;
  }

  folder(path: string): FileEntry[] | undefined {
    return this.read({ kind: 'folder', path });
  }

  /** It changes when any of these does. */
  stampOf(asked: Asked[]): string {
    const contents = (item: Asked): (string | Uint8Array)[] =>
      this.read(item)?.flatMap(({ path, data }) => [path, data]) ?? [];
    return digest(...asked.map((item) => digest(...contents(item))));
  }

  private read(item: Asked): FileEntry[] | undefined {
    const key = `${item.kind} ${item.path}`;
    if (!this.found.has(key)) {
      this.asked.push(item);
      this.found.set(key, this.fromDisk(item));
    }
    return this.found.get(key);
  }

  private fromDisk({ kind, path }: Asked): FileEntry[] | undefined {
    const whole = join(this.root, path);
    try {
      if (kind === 'folder') return readFolder(whole);
      return statSync(whole).isFile() ? [{ path, data: readFileSync(whole) }] : undefined;
    } catch (error) {
      if (error instanceof UsageError) throw error;
      // The spec's line says more to the author than the system's code would.
      return undefined;
    }
  }
}
