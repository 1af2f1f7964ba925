/**
 * The folder marks/. A marker has one file for each copy of the grade folder on which they work: NAME.COPY.DIGEST.jsonl.
 * Each save gives it a new name, so no name ever stands for two contents. However copies are put together, no file
 * is then written over by an older one, and git finds no conflict.
 */
import { closeSync, existsSync, fsyncSync, openSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename } from 'node:path';
import type { Assignment } from '../../core/model/assignment.js';
import { decode } from '../../core/support/decode.js';
import { digest } from '../../host/system/cache.js';
import { contentsOf, put } from '../folder/disk.js';
import { folderNames } from '../folder/names.js';
import type { Store } from '../folder/store.js';
import { codeReader } from './code.js';
import { type Entry, entrySchema } from './entries.js';
import { Marks } from './marks.js';

/** Sync tools give their conflict copies all kinds of names, but keep the ending somewhere in them. */
const isMarkFile = (path: string): boolean =>
  /\.jsonl/i.test(path) && !path.endsWith('.partial') && !basename(path).startsWith('.');

function parsed(line: string): Entry | undefined {
  try {
    return entrySchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export class MarkFiles {
  /** By the line's text, since a file comes back under a new name with one line more. */
  private readonly entries = new Map<string, Entry | undefined>();

  constructor(private readonly store: Store) {}

  /** Changes whenever a file does. */
  stamp(): string {
    return digest(...this.list().map(({ name, size, mtimeMs }) => `${name} ${size} ${mtimeMs}`));
  }

  /** `damaged` has the place of each line that cannot be read. */
  read(): { entries: Entry[]; damaged: string[] } {
    const files = this.linesIn(() => true);
    const lines = [...new Set([...files.values()].flat())].filter(Boolean);
    for (const line of lines) if (!this.entries.has(line)) this.entries.set(line, parsed(line));
    const whole = lines.filter((line) => this.entries.get(line));
    // A copy that was cut short has lost nothing if another file has the whole line. Up to its id, it could be any.
    const isElsewhere = (line: string): boolean => line.includes(',') && whole.some((other) => other.startsWith(line));
    const lost = new Set(lines.filter((line) => !this.entries.get(line) && !isElsewhere(line)));
    return {
      entries: whole.flatMap((line) => this.entries.get(line) ?? []),
      damaged: [...files].flatMap(([name, own]) => {
        // No save leaves a file empty, but a copy that failed does.
        const index = own.some(Boolean) ? own.findIndex((line) => lost.has(line)) : 0;
        return index < 0 ? [] : `${this.store.path('marks', name)}:${index + 1}`;
      }),
    };
  }

  /** The entry is on disk when this returns. It removes only files whose lines it has kept, and so needs no lock. */
  add(entry: Entry): void {
    const { folder } = this.store;
    const copy = digest(hostname(), realpathSync(folder), String(statSync(folder).ino)).slice(0, 6);
    const prefix = `${folderNames([entry.by]).get(entry.by)}.${copy}.`;
    const older = this.linesIn((name) => name.startsWith(prefix));
    const lines = new Set([...[...older.values()].flat(), JSON.stringify(entry)].filter(Boolean));
    const text = `${[...lines].join('\n')}\n`;
    put(this.store.path('marks', `${prefix}${digest(text).slice(0, 10)}.jsonl`), text, true);
    flushFolder(this.store.path('marks'));
    for (const name of older.keys()) rmSync(this.store.path('marks', name), { force: true });
  }

  private list(): { name: string; size: number; mtimeMs: number }[] {
    const folder = this.store.path('marks');
    const names = existsSync(folder)
      ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(isMarkFile)
      : [];
    return names.sort().flatMap((name) => {
      const stats = statSync(this.store.path('marks', name), { throwIfNoEntry: false });
      return stats?.isDirectory() ? [] : { name, size: stats?.size ?? 0, mtimeMs: stats?.mtimeMs ?? 0 };
    });
  }

  private linesIn(isWanted: (name: string) => boolean): Map<string, string[]> {
    const namesNow = (): string[] =>
      this.list()
        .map(({ name }) => name)
        .filter(isWanted);
    for (;;) {
      const names = namesNow();
      const files = names.map((name) => [name, contentsOf(this.store.path('marks', name))] as const);
      // One that has just gone has given way to a newer one.
      if (files.some(([, data]) => !data) && namesNow().join() !== names.join()) continue;
      return new Map(
        files.map(([name, data]) => [
          name,
          data
            ? decode(data)
                .split(/\r\n?|\n/)
                .map((line) => line.trim())
            : [],
        ]),
      );
    }
  }
}

/** The new name must outlast a power cut before the old one goes. Windows cannot do this, and orders the two itself. */
function flushFolder(path: string): void {
  if (process.platform === 'win32') return;
  const folder = openSync(path, 'r');
  try {
    fsyncSync(folder);
  } catch {
    // Some network file systems refuse it. The file itself is flushed.
  } finally {
    closeSync(folder);
  }
}

export const readMarks = (store: Store, outline: Assignment): Marks =>
  new Marks(outline, new MarkFiles(store).read(), codeReader(store));

const derived = `# stepgrade makes these again from the rest, so git need not merge them: stepgrade adjust FOLDER
/grades*.csv
/gradebook*.csv
/index.html
/feedback*.zip
/students/**/feedback.html
/students/**/result.json
/facts/decided.gz
/facts/finals.gz
/facts/sheets.gz
.lock-*
*.partial
`;

/** Every marker's copy writes the sheets, and those would conflict. The file is the instructor's to change. */
export function keepSheetsFromGit(store: Store): void {
  if (!existsSync(store.path('.gitignore'))) put(store.path('.gitignore'), derived);
}
