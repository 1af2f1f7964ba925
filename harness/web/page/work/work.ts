/**
 * A student's files. Only those that differ from the starter are stored, so the others follow a page that is exported
 * anew. Whatever would be lost by a change is first kept as an earlier version.
 */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesOf, type FileEntry, sameBytes, textOf } from '../../../core/model/file.js';
import type { Shelf } from './shelf.js';

/** What took its place. */
export type Reason = 'chosen' | 'added' | 'starter' | 'removed' | 'restored' | 'tab';

export interface Version {
  time: number;
  reason: Reason;
  /** The stored keys of its files, with their values. */
  changes: [string, string][];
}

interface State {
  /** A digest of the starter that the work began from. */
  starter?: string;
  /** It has edits that were made here, so the student may have no other copy. */
  isEdited?: boolean;
  isDownloaded?: boolean;
}

const [fileKey, versionKey, stateKey] = ['file/', 'version/', 'state'];
const removed = '-';

function encoded(data: Uint8Array): string {
  const text = textOf(data);
  return sameBytes(bytesOf(text), data) ? `t${text}` : `b${toBase64(data)}`;
}

const decoded = (value: string): Uint8Array =>
  value[0] === 'b' ? fromBase64(value.slice(1)) : bytesOf(value.slice(1));

export const changesIn = (all: Map<string, string>): Version['changes'] =>
  [...all].filter(([key]) => key.startsWith(fileKey)).sort(([a], [b]) => (a < b ? -1 : 1));

export class Work {
  private readonly digest: string;

  /** `mayLose` is asked before edits are replaced that the browser cannot keep. */
  constructor(
    readonly shelf: Shelf,
    private readonly starter: FileEntry[],
    private readonly mayLose: () => boolean,
  ) {
    this.digest = toBase64(sha256(bytesOf(JSON.stringify(starter.map(({ path, data }) => [path, toBase64(data)])))));
  }

  get files(): FileEntry[] {
    return this.filesOf(changesIn(this.shelf.all));
  }

  /** The latest first. */
  get versions(): Version[] {
    const stored = [...this.shelf.all].filter(([key]) => key.startsWith(versionKey));
    return stored.map(([, value]): Version => JSON.parse(value)).sort((a, b) => b.time - a.time);
  }

  /** It differs whenever the files do. */
  get stamp(): string {
    return JSON.stringify(changesIn(this.shelf.all));
  }

  get isStarter(): boolean {
    return changesIn(this.shelf.all).length === 0;
  }

  get needsDownload(): boolean {
    const { isEdited, isDownloaded } = this.state;
    return Boolean(isEdited) && !isDownloaded && !this.isStarter;
  }

  get hasOtherStarter(): boolean {
    return !this.isStarter && (this.state.starter ?? this.digest) !== this.digest;
  }

  filesOf(changes: Version['changes']): FileEntry[] {
    const files = new Map(this.starter.map(({ path, data }) => [path, data]));
    for (const [key, value] of changes) {
      const path = key.slice(fileKey.length);
      value === removed ? files.delete(path) : files.set(path, decoded(value));
    }
    return [...files].map(([path, data]) => ({ path, data }));
  }

  /** Writes one file. Gives what `takeIn` does. */
  edit(path: string, data: Uint8Array): ReturnType<Work['takeIn']> {
    const news = this.takeIn(path);
    this.shelf.put([this.changeOf(path, data), this.stateChange({ isEdited: true })]);
    return news;
  }

  /** Gives the version that was kept of the work before, if any, or false if the student would rather not. */
  replace(files: FileEntry[], reason: Reason): Version | undefined | false {
    this.takeIn();
    const [before, given] = [changesIn(this.shelf.all), new Map(files.map(({ path, data }) => [path, data]))];
    const paths = new Set([...this.files, ...this.starter, ...files].map(({ path }) => path));
    const changes = [...paths].map((path) => this.changeOf(path, given.get(path)));
    const all = this.shelf.all;
    const isSame = changes.every(([key, value]) => all.get(key) === value);
    // Files that were only chosen are still where they came from, and may be chosen after each of many saves.
    const isChosen = reason === 'chosen' || reason === 'added';
    const isWorthKeeping = !isSame && before.length > 0 && (this.state.isEdited || !isChosen);
    const kept = isWorthKeeping ? this.keep(before, reason) : undefined;
    if (kept && this.shelf.isRefused(kept.key) && this.needsDownload && !this.mayLose()) {
      this.shelf.put([[kept.key, undefined]]);
      return false;
    }
    // The edits that files are added to are still only here.
    this.shelf.put([...changes, this.stateChange(reason === 'added' ? this.state : { isEdited: !isChosen })]);
    return kept?.version;
  }

  /** Looks at what other tabs have stored. Where this tab is about to write over that, it is kept as a version. */
  takeIn(editing?: string): 'changed' | 'clashed' | 'cleared' | undefined {
    const keys = this.shelf.look();
    if (keys.length > 0 && this.shelf.stored.size === 0 && !editing && !this.shelf.trouble) return 'cleared';
    const changed = keys.filter((key) => key.startsWith(fileKey));
    if (changed.length === 0) return undefined;
    if (!changed.some((key) => key === fileKey + editing || this.shelf.isRefused(key))) return 'changed';
    this.keep(changesIn(this.shelf.stored), 'tab');
    return 'clashed';
  }

  noteDownload(): void {
    if (!this.isStarter) this.shelf.put([this.stateChange({ ...this.state, isDownloaded: true })]);
  }

  clear(): void {
    this.shelf.look();
    this.shelf.put([...this.shelf.all.keys()].map((key) => [key, undefined]));
  }

  private get state(): State {
    return JSON.parse(this.shelf.all.get(stateKey) ?? '{}');
  }

  private stateChange(state: State): [string, string] {
    return [stateKey, JSON.stringify({ starter: this.digest, ...state })];
  }

  private changeOf(path: string, data: Uint8Array | undefined): [string, string | undefined] {
    const own = this.starter.find((file) => file.path === path)?.data;
    if (!data) return [fileKey + path, own && removed];
    return [fileKey + path, own && sameBytes(own, data) ? undefined : encoded(data)];
  }

  /** Its key is made of its files, so equal versions are one. */
  private keep(changes: Version['changes'], reason: Reason): { key: string; version: Version } {
    const key = versionKey + toBase64(sha256(bytesOf(JSON.stringify(changes))));
    const version = { time: Date.now(), reason, changes };
    this.shelf.put([[key, JSON.stringify(version)]]);
    return { key, version };
  }
}
