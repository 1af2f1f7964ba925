/** Another tool's JSON or YAML, in which every value knows its line. */
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { FileEntry } from '../../../core/model/file.js';
import { decode, unreadableLine } from '../../../core/support/decode.js';
import { UsageError } from '../../../core/support/errors.js';
import { clip } from '../../../core/support/text.js';
import type { At, Remark } from '../draft.js';

/** A file of a known format that cannot be read. */
export class Broken extends UsageError {
  constructor({ file, line }: At, text: string) {
    super(`${file}${line ? `:${line}` : ''}: ${text}`);
  }
}

interface Parsed {
  file: string;
  document: Document;
  lines: LineCounter;
}

const largest = 2 ** 21;

/** JSON is read as the YAML that it also is. */
export function readData({ path: file, data }: FileEntry): Datum {
  if (data.length > largest) throw new Broken({ file }, 'It has more than 2 MiB, which is the limit.');
  const line = unreadableLine(data);
  if (line) throw new Broken({ file, line }, 'This line is not saved as UTF-8. Save the file as UTF-8.');
  const lines = new LineCounter();
  const isJson = /\.(json|ok)$/.test(file);
  const options = { lineCounter: lines, prettyErrors: false, schema: isJson ? 'json' : 'core' };
  const text = decode(data).replace(/\r\n?/g, '\n');
  const document = parseDocument(text, options);
  const [error] = document.errors;
  if (error) {
    const at = { file, line: lines.linePos(error.pos[0]).line };
    const written = clip(text.split('\n')[at.line - 1]?.trim() ?? '', 60).replaceAll('\u00a0', '(no-break space)');
    throw new Broken(
      at,
      `This is not valid ${isJson ? 'JSON' : 'YAML'}${written && ` at ${written}`}: ${error.message}.`,
    );
  }
  return new Datum({ file, document, lines }, document.contents, 'The file', 0);
}

/** A value, or the lack of one. Asking for it as a kind that it is not throws `Broken`. */
export class Datum {
  private readonly node: unknown;

  constructor(
    private readonly parsed: Parsed,
    node: unknown,
    private readonly name: string,
    private readonly offset: number,
  ) {
    const value = isAlias(node) ? node.resolve(parsed.document) : node;
    this.node = isScalar(value) && value.value === null ? undefined : (value ?? undefined);
  }

  get at(): At {
    return { file: this.parsed.file, line: this.parsed.lines.linePos(this.offset).line || 1 };
  }

  get isGiven(): boolean {
    return this.node !== undefined;
  }

  get isMap(): boolean {
    return isMap(this.node);
  }

  get isList(): boolean {
    return isSeq(this.node);
  }

  /** Of YAML, as in `!require`. */
  get tag(): string | undefined {
    return isNode(this.node) ? this.node.tag : undefined;
  }

  entries(): [string, Datum][] {
    if (!this.isGiven) return [];
    if (!isMap(this.node)) throw this.mistake('must have keys and values');
    return this.node.items.map(({ key, value }) => {
      const name = String(isScalar(key) ? (key.source ?? key.value) : key);
      return [name, this.child(value, `"${name}"`, key)];
    });
  }

  get(key: string): Datum {
    return this.entries().find(([name]) => name === key)?.[1] ?? this.child(undefined, `"${key}"`);
  }

  items(): Datum[] {
    if (!this.isGiven) return [];
    if (!isSeq(this.node)) throw this.mistake('must be a list');
    return this.node.items.map((item) => this.child(item, `Each item of ${this.name}`));
  }

  /** A number is the text that it is written as. */
  text(): string {
    if (!this.isGiven) return '';
    if (!isScalar(this.node)) throw this.mistake('must be text');
    return this.node.source ?? String(this.node.value);
  }

  /** A list, or one text that has its items between spaces. */
  words(): string[] {
    return this.isList ? this.items().map((item) => item.text()) : this.text().split(/\s+/).filter(Boolean);
  }

  number(): number | undefined {
    if (this.text().trim() === '') return undefined;
    const value = Number(this.text());
    if (!Number.isFinite(value) || value < 0)
      throw this.mistake(`must be a number such as 2.5, and not "${this.text()}"`);
    return value;
  }

  /** A remark on each key that is none of these. */
  otherKeys(known: string[]): Remark[] {
    return this.entries().flatMap(([key, { at }]) =>
      known.includes(key) ? [] : { ...at, text: `The key "${key}" is not known, and has no effect here.` },
    );
  }

  mistake(text: string): Broken {
    return new Broken(this.at, `${this.name} ${text}.`);
  }

  private child(node: unknown, name: string, start: unknown = node): Datum {
    return new Datum(this.parsed, node, name, (isNode(start) ? start.range?.[0] : undefined) ?? this.offset);
  }
}
