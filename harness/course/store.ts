import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, UsageError } from '../core/support/errors.js';
import { writeAtomically } from '../host/files/disk.js';
import { digest } from '../host/system/cache.js';
import { isLock, lockFolder } from './lock.js';
import type { Stored } from './row.js';

const markerName = '.stepgrade.json';

interface Marker {
  format: 1;
  assignment: string;
  /** Counts the runs. One that was cut short goes on under the same number. */
  run: number;
  finished: boolean;
}

function readJson<T>(file: string): T | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

/** A name for each id that is safe in a path, and distinct also where the file system ignores case. */
export function folderNames(ids: string[]): Map<string, string> {
  const taken = new Set<string>();
  const nameOf = (id: string): string => {
    const plain = [...id.replace(/[^\p{L}\p{M}\d ._@+-]|^[. ]|[. ]$/gu, '_')].slice(0, 60).join('');
    const name = plain === id && id && !taken.has(id.toLowerCase()) ? id : `${plain}-${digest(id).slice(0, 8)}`;
    taken.add(name.toLowerCase());
    return name;
  };
  return new Map(ids.map((id) => [id, nameOf(id)]));
}

/** The folder given as --out, held by this run alone. */
export class Store {
  readonly unlock: () => void;
  private readonly marker: Marker;

  constructor(
    readonly folder: string,
    assignment: string,
  ) {
    try {
      mkdirSync(folder, { recursive: true });
      const names = readdirSync(folder).filter((name) => !isLock(name) && name !== '.DS_Store');
      const foreign = names.some((name) => name.startsWith(markerName)) ? undefined : names[0];
      if (foreign)
        throw new UsageError(
          `${folder} holds files that stepgrade did not write, such as ${foreign}. Choose a new or empty folder for --out.`,
        );
      this.unlock = lockFolder(folder);
    } catch (error) {
      throw error instanceof UsageError
        ? error
        : new UsageError(`${folder} cannot be used as a folder (${codeOf(error)}). Choose another --out.`);
    }
    const old = readJson<Marker>(join(folder, markerName)) ?? { format: 1, assignment, run: 0, finished: true };
    if (old.format !== 1 || old.assignment !== assignment) {
      this.unlock();
      const whose = old.format === 1 ? `the grades of ${old.assignment}` : 'the work of a newer stepgrade';
      throw new UsageError(`${folder} holds ${whose}. Choose another --out.`);
    }
    this.marker = { ...old, run: old.run + Number(old.finished), finished: false };
    this.write(markerName, JSON.stringify(this.marker));
  }

  get run(): number {
    return this.marker.run;
  }

  write(name: string, data: string | Buffer): void {
    writeAtomically(join(this.folder, name), data);
  }

  read(student: string): Stored | undefined {
    const stored = readJson<Stored>(join(this.folder, 'students', student, 'result.json'));
    return stored?.grading && Array.isArray(stored.steps) ? stored : undefined;
  }

  hasPage(student: string): boolean {
    return existsSync(join(this.folder, 'students', student, 'feedback.html'));
  }

  /** The result goes last: once it is there, the student is done. */
  save(student: string, stored: Stored, page: string, earlier: Stored | undefined): void {
    const folder = join(this.folder, 'students', student);
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(folder)) if (name.endsWith('.partial')) rmSync(join(folder, name));
    if (earlier)
      writeAtomically(join(folder, `result-run-${earlier.grading.run}.json`), `${JSON.stringify(earlier, null, 2)}\n`);
    writeAtomically(join(folder, 'feedback.html'), page);
    writeAtomically(join(folder, 'result.json'), `${JSON.stringify(stored, null, 2)}\n`);
  }

  students(): string[] {
    return existsSync(join(this.folder, 'students')) ? readdirSync(join(this.folder, 'students')) : [];
  }

  finish(): void {
    this.write(markerName, JSON.stringify({ ...this.marker, finished: true }));
  }
}
