import { readFileSync } from 'node:fs';
import { isMap, isScalar, isSeq, type Node, type Pair, parseDocument, type YAMLMap } from 'yaml';
import { toYaml } from '../../core/spec/write.js';
import { decode, encode } from '../../core/support/decode.js';
import { UsageError } from '../../core/support/errors.js';
import { writeAtomically } from '../../host/files/disk.js';

type Path = (string | number)[];

/** Changes single keys of a spec file, and leaves every other character of it as it is. */
export class SpecEditor {
  text: string;
  readonly original: string;
  private readonly bytes: Buffer;
  private readonly newline: string;

  constructor(readonly file: string) {
    this.bytes = readFileSync(file);
    const text = decode(this.bytes);
    this.newline = text.includes('\r\n') ? '\r\n' : '\n';
    this.original = text.replace(/\r\n?/g, '\n');
    this.text = this.original;
  }

  keysAt(path: Path): string[] {
    return this.mapAt(path).items.map(({ key }) => String(key));
  }

  /** Sets a key. A new one takes the place of `replaces`, or else goes last. */
  set(path: Path, key: string, value: unknown, replaces = key): void {
    const map = this.mapAt(path);
    const pairs = map.items as Pair<Node, Node | null>[];
    const old = pairs.find((pair) => String(pair.key) === replaces);
    const indent = ' '.repeat(this.column(pairs[0]?.key.range?.[0] ?? 0));
    const written = map.flow
      ? toYaml({ [key]: value }, true)
          .trim()
          .slice(1, -1)
      : toYaml({ [key]: value })
          .replace(/\n$/, '')
          .replace(/\n(?=.)/g, `\n${indent}`);
    const last = pairs.at(-1) as Pair<Node, Node | null>;
    if (!old) {
      const end = map.flow ? this.endOf(last) : this.lineEnd(this.endOf(last));
      this.splice(end, end, `${map.flow ? ', ' : `\n${indent}`}${written}`);
    } else if (map.flow) this.splice(old.key.range?.[0] ?? 0, this.endOf(old), written);
    else {
      // A comment on the key's line stays on that line, and out of a block of text.
      const end = this.lineEnd(this.endOf(old));
      const start = old.key.range?.[0] ?? 0;
      const isBlock = isScalar(old.value) && old.value.type?.startsWith('BLOCK');
      const comment =
        /\s+#.*/.exec(
          isBlock ? this.text.slice(start, this.lineEnd(start)) : this.text.slice(this.endOf(old), end),
        )?.[0] ?? '';
      this.splice(
        start,
        end,
        written.replace(/\n|$/, (next) => comment + next),
      );
    }
  }

  append(path: Path, item: object): void {
    const list = parseDocument(this.text).getIn(path, true);
    if (!isSeq(list) || list.flow)
      throw new UsageError(`${this.file}: write "cases" with a "-" for each case, so that one can be added.`);
    const end = this.lineEnd(this.trimmed(list.range?.[1] ?? 0));
    const indent = ' '.repeat(this.column(list.range?.[0] ?? 0));
    this.splice(
      end,
      end,
      `\n\n${toYaml([item])
        .replace(/\n$/, '')
        .replace(/^(?=.)/gm, indent)}`,
    );
  }

  save(): void {
    if (this.text !== this.original)
      writeAtomically(this.file, encode(this.text.replace(/\n?$/, '\n').replaceAll('\n', this.newline), this.bytes));
  }

  /** Puts the file back as it was. */
  restore(): void {
    this.text = this.original;
    writeAtomically(this.file, this.bytes);
  }

  private mapAt(path: Path): YAMLMap {
    const map = parseDocument(this.text).getIn(path, true);
    if (!isMap(map)) throw new UsageError(`${this.file}: a case that is an alias cannot be recorded. Write it out.`);
    return map;
  }

  private endOf({ key, value }: Pair<Node, Node | null>): number {
    return this.trimmed((value ?? key).range?.[1] ?? 0);
  }

  private trimmed(offset: number): number {
    return this.text.slice(0, offset).trimEnd().length;
  }

  private lineEnd(offset: number): number {
    return `${this.text}\n`.indexOf('\n', offset);
  }

  private column(offset: number): number {
    return offset - this.text.lastIndexOf('\n', offset - 1) - 1;
  }

  private splice(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }
}
