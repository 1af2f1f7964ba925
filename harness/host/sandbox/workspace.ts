import * as fs from 'node:fs';
import { type FileChanges, type FileEntry, isInsidePath } from '../../core/model/file.js';

const { O_CREAT, O_DIRECTORY = 0, O_EXCL, O_NOFOLLOW = 0, O_NONBLOCK = 0, O_RDONLY, O_WRONLY } = fs.constants;
const hasProc = fs.existsSync('/proc/self/fd');
/** What a program may add to the files that it is given. */
const most = { entries: 10_000, depth: 40, bytes: 128 * 2 ** 20 };
/** Files get an old date, so that a change shows however coarse the file system's clock is. */
const oldDate = 1_000_000_000;

/** The size of a disk that holds these files and leaves a program its share. It goes in steps, so that jobs can share one. */
export function diskBytesFor(files: FileEntry[]): number {
  const [page, step] = [4096, 16 * 2 ** 20];
  const given = files.reduce((sum, { data }) => sum + data.length + page, 0);
  return most.bytes + Math.ceil(given / step) * step;
}

/** The folders that lead to a path, the outermost first. */
export const foldersOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

const isSameFile = (a: FileEntry | undefined, b: FileEntry | undefined): boolean =>
  a !== undefined &&
  b !== undefined &&
  a.path === b.path &&
  a.executable === b.executable &&
  (a.data === b.data || Buffer.compare(a.data, b.data) === 0);
const signature = (stats: fs.Stats): string => `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;

/**
 * The folder that a program may write in, as the harness handles it. The program is untrusted and
 * may have left links, so every folder is entered through a descriptor, and no link is followed.
 */
export class Workspace {
  private readonly written = new Map<string, { file: FileEntry; signature: string }>();
  private readonly descriptor: number | undefined;
  private readonly root: string;
  /** What the last reset left: its files, and the signature of each folder, the outermost first. */
  private tidy: { files: FileEntry[]; folders: Map<string, string> } | undefined;
  private given = { entries: 0, depth: 0, diskBytes: most.bytes };

  /** The inode of each mount and link that the sandbox made. They are left as they are. */
  private readonly fixtures: Map<string, number>;

  constructor(
    path: string,
    private readonly owner: number | undefined,
    fixtures: string[] = [],
  ) {
    this.descriptor = hasProc ? fs.openSync(path, O_RDONLY | O_DIRECTORY) : undefined;
    this.root = hasProc ? `/proc/self/fd/${this.descriptor}` : path;
    this.fixtures = new Map(fixtures.map((fixture) => [fixture, fs.lstatSync(`${this.root}/${fixture}`).ino]));
    if (owner !== undefined)
      for (const folder of fixtures.flatMap(foldersOf)) fs.lchownSync(`${this.root}/${folder}`, owner, owner);
  }

  /** Makes `work` hold exactly these files, and empties `tmp`. Throws if a program left it beyond repair. */
  reset(files: FileEntry[]): void {
    if (this.holdsExactly(files)) return;
    this.tidy = undefined;
    const wanted = new Map(files.map((file) => [`work/${file.path}`, file]));
    const folders = new Set(['tmp', 'work', ...[...wanted.keys(), ...this.fixtures.keys()].flatMap(foldersOf)]);
    const missing = new Set(folders);
    const depth = [...folders].reduce((deepest, path) => Math.max(deepest, path.split('/').length), 0);
    const given = { entries: files.length + folders.size, depth, diskBytes: diskBytesFor(files) };
    const fixtures = this.walk((path, handle, stats) => {
      if (stats.isDirectory()) {
        if (!folders.has(path)) fs.rmdirSync(handle);
        else if (hasProc && (stats.mode & 0o700) !== 0o700) throw new Error(`${path} is locked.`);
        missing.delete(path);
      } else if (this.isIntact(path, stats) && isSameFile(this.written.get(path)?.file, wanted.get(path))) {
        wanted.delete(path);
      } else fs.unlinkSync(handle);
    });
    if (fixtures < this.fixtures.size) throw new Error('A link to a tool is gone.');
    this.given = given;
    for (const path of missing) this.reach(path, (handle) => this.makeFolder(handle));
    for (const [path, file] of wanted) this.reach(path, (handle) => this.write(path, handle, file));
    const dated = new Map<string, string>();
    for (const path of ['.', ...folders]) this.reach(path, (handle) => dated.set(path, this.backdate(handle)));
    this.tidy = { files, folders: dated };
  }

  /** The files in `work` that differ from `files`, with null for those that are gone. */
  changes(files: FileEntry[]): Record<string, Buffer | null> {
    if (this.holdsExactly(files)) return {};
    const changes = new Map<string, Buffer | null>(files.map((file) => [file.path, null]));
    let bytes = 0;
    this.walk((path, handle, stats) => {
      if (!path.startsWith('work/') || !stats.isFile()) return;
      const name = path.slice('work/'.length);
      if (this.isIntact(path, stats)) return void changes.delete(name);
      const descriptor = fs.openSync(handle, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
      try {
        const opened = fs.fstatSync(descriptor);
        bytes += opened.size;
        if (bytes > this.given.diskBytes) throw new Error('The files are too large.');
        if (opened.isFile() && opened.uid === (this.owner ?? opened.uid))
          changes.set(name, fs.readFileSync(descriptor));
      } finally {
        fs.closeSync(descriptor);
      }
    });
    return Object.fromEntries(changes);
  }

  /** Changes files in `work` as the program itself would, while it waits. */
  apply(changes: FileChanges): void {
    for (const [name, data] of Object.entries(changes).filter(([name]) => isInsidePath(name))) {
      const path = `work/${name}`;
      this.written.delete(path);
      for (const folder of foldersOf(path))
        this.reach(folder, (handle) => fs.existsSync(handle) || this.makeFolder(handle));
      this.reach(path, (handle) => (data ? this.overwrite(handle, data) : fs.unlinkSync(handle)));
    }
  }

  usedBytes(): number {
    const { blocks, bfree, bsize } = fs.statfsSync(this.root);
    return (blocks - bfree) * bsize;
  }

  close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
  }

  /** Whether the last reset was to these files, and nothing has changed since. Most runs write nothing. */
  holdsExactly(files: FileEntry[]): boolean {
    const { tidy } = this;
    if (!tidy || tidy.files.length !== files.length) return false;
    const signatureAt = (path: string): string => {
      const stats = fs.lstatSync(`${this.root}/${path}`, { throwIfNoEntry: false });
      return stats ? signature(stats) : '';
    };
    return (
      files.every((file, index) => isSameFile(file, tidy.files[index])) &&
      [...tidy.folders].every(([path, before]) => signatureAt(path) === before) &&
      files.every(({ path }) => signatureAt(`work/${path}`) === this.written.get(`work/${path}`)?.signature)
    );
  }

  /** Gives a folder the old date, so that any entry made or removed in it shows. */
  private backdate(handle: string): string {
    fs.lutimesSync(handle, oldDate, oldDate);
    return signature(fs.lstatSync(handle));
  }

  private isIntact(path: string, stats: fs.Stats): boolean {
    return this.written.get(path)?.signature === signature(stats);
  }

  private makeFolder(handle: string): void {
    fs.mkdirSync(handle);
    if (this.owner !== undefined) fs.lchownSync(handle, this.owner, this.owner);
  }

  /** Keeps the file itself, since the program may have it open. */
  private overwrite(handle: string, data: Uint8Array): void {
    const isNew = !fs.lstatSync(handle, { throwIfNoEntry: false });
    const descriptor = fs.openSync(handle, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | (isNew ? O_CREAT | O_EXCL : 0), 0o644);
    try {
      if (isNew && this.owner !== undefined) fs.fchownSync(descriptor, this.owner, this.owner);
      const opened = fs.fstatSync(descriptor);
      if (!opened.isFile() || opened.uid !== (this.owner ?? opened.uid))
        throw new Error("It is not the program's file.");
      fs.ftruncateSync(descriptor);
      fs.writeFileSync(descriptor, data);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  private write(path: string, handle: string, file: FileEntry): void {
    const descriptor = fs.openSync(handle, O_WRONLY | O_CREAT | O_EXCL, file.executable ? 0o755 : 0o644);
    try {
      fs.writeFileSync(descriptor, file.data);
      if (this.owner !== undefined) fs.fchownSync(descriptor, this.owner, this.owner);
      fs.futimesSync(descriptor, oldDate, oldDate);
      this.written.set(path, { file, signature: signature(fs.fstatSync(descriptor)) });
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /** Visits a folder after what it holds. Gives the number of fixtures that it passed over. */
  private walk(visit: (path: string, handle: string, stats: fs.Stats) => void): number {
    let entries = 0;
    let fixtures = 0;
    const descend = (folder: string, prefix: string, depth: number): void => {
      for (const name of fs.readdirSync(folder)) {
        if (++entries > most.entries + this.given.entries || depth > most.depth + this.given.depth)
          throw new Error('There are too many files.');
        const handle = `${folder}/${name}`;
        const stats = fs.lstatSync(handle);
        if (this.fixtures.get(prefix + name) === stats.ino && !stats.isFile()) {
          fixtures++;
          continue;
        }
        if (stats.isDirectory()) enter(handle, (inner) => descend(inner, `${prefix}${name}/`, depth + 1));
        visit(prefix + name, handle, stats);
      }
    };
    descend(this.root, '', 0);
    return fixtures;
  }

  private reach(path: string, use: (handle: string) => void, from = this.root): void {
    const slash = path.indexOf('/');
    if (slash < 0) use(`${from}/${path}`);
    else enter(`${from}/${path.slice(0, slash)}`, (inner) => this.reach(path.slice(slash + 1), use, inner));
  }
}

function enter(folder: string, use: (inner: string) => void): void {
  const descriptor = hasProc ? fs.openSync(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW) : undefined;
  try {
    use(descriptor === undefined ? folder : `/proc/self/fd/${descriptor}`);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
