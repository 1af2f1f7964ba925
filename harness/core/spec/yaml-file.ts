import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Scalar } from 'yaml';
import type { Value } from '../model/value.js';
import { decode, unreadableLine } from '../support/decode.js';
import { UsageError } from '../support/errors.js';
import { numberValue } from './values.js';

export interface SpecFile {
  path: string;
  /** What messages call it. */
  shownAs: string;
  data: Uint8Array;
}

export type Path = PropertyKey[];

/**
 * YAML guesses a type for each unquoted word, and would turn a typed `007` into 7. So the key decides:
 * `text` keeps what was written, `value` is a program's value, and `plain` is YAML's own reading.
 */
type Reading =
  'text' | 'value' | 'plain' | 'text by name' | 'values by name' | 'sources by name' | 'sources' | 'source';

const plainKeys =
  'format points exit count maxInputs skip calls limits hidden suggested optional message once closesFiles followThrough fixedSeed rule slipCost weight near within exists tokens allOrNothing sorted unique';
const readings = new Map<string, Reading>([
  ...plainKeys.split(' ').map((key) => [key, 'plain'] as const),
  ['returns', 'value'],
  ['outcomes', 'value'],
  ['variables', 'values by name'],
  ['after', 'values by name'],
  ['values', 'sources by name'],
  ['raises', 'text by name'],
  ['files', 'text by name'],
  ['filesAfter', 'text by name'],
]);
const inner: Partial<Record<Reading, Reading>> = {
  'text by name': 'text',
  'values by name': 'value',
  'sources by name': 'source',
};
const inList: Partial<Record<Reading, Reading>> = { source: 'value', sources: 'source' };
const inSource = new Map<string, Reading>([
  ...'words list set tuple map keys from'.split(' ').map((key) => [key, 'source'] as const),
  ['parts', 'sources'],
  ['fields', 'sources by name'],
]);
/** The values that take two keys, and how each key is read. */
const pairedMarks: Record<string, Reading>[] = [
  { $near: 'plain', within: 'plain' },
  { $object: 'text', fields: 'values by name' },
];
const most = { bytes: 2 ** 21, nodes: 500_000, depth: 60 };
const tooDeep = 'This is nested too deeply, or an alias in it holds itself.';

/** A spec file, which can say on which line a mistake lies. */
export class YamlFile {
  readonly text: string;
  readonly document: Document;
  readonly data: unknown;
  private readonly lines = new LineCounter();
  private nodes = 0;

  readonly file: string;
  private readonly shownAs: string;

  constructor({ path, shownAs, data: bytes }: SpecFile) {
    [this.file, this.shownAs] = [path, shownAs];
    if (bytes.length > most.bytes) throw this.errorAt(0, 'A spec file may have at most 2 MiB. Split the step.');
    this.text = decode(bytes).replace(/\r\n?/g, '\n');
    const line = unreadableLine(bytes);
    if (line) throw new UsageError(`${shownAs}:${line}: This line is not saved as UTF-8. Save the file as UTF-8.`);
    this.document = this.parse();
    const [error] = [...this.document.errors, ...this.document.warnings];
    if (error) throw this.errorAt(error.pos[0], this.explain(error.code, error.message, error.pos[0]));
    this.data = this.read(this.document.contents, 'text', []);
  }

  /** `below` counts lines down from the start of a block of text. */
  mistake(path: Path, message: string, below?: number): UsageError {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const key of path) {
      const pair = isMap(node)
        ? node.items.find((item) => (isScalar(item.key) ? item.key.source : this.sourceOf(item.key)) === String(key))
        : undefined;
      node = isSeq(node) ? node.items[key as number] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    const isBlock = isScalar(node) && node.type === 'BLOCK_LITERAL' && below !== undefined;
    const key = path.findLast((part) => typeof part === 'string');
    return this.errorAt(offset, key ? `${key}: ${message}` : message, isBlock ? below + 1 : 0);
  }

  private parse(): Document {
    try {
      return parseDocument(this.text, { lineCounter: this.lines, prettyErrors: false });
    } catch (error) {
      // The parser runs out of stack on the line that it has reached.
      throw error instanceof RangeError ? this.errorAt(this.lines.lineStarts.at(-1) ?? 0, tooDeep) : error;
    }
  }

  private errorAt(offset: number, message: string, below = 0): UsageError {
    return new UsageError(`${this.shownAs}:${(this.lines.linePos(offset).line || 1) + below}: ${message}`);
  }

  private explain(code: string, message: string, offset: number): string {
    const line = this.text.split('\n')[this.lines.linePos(offset).line - 1] ?? '';
    if (code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) return 'This line is indented with a tab. YAML needs spaces.';
    if (/^ *\u00a0/.test(line)) return 'This line is indented with no-break spaces. YAML needs plain ones.';
    if (line.includes(':\u00a0')) return 'This line has a no-break space after its colon. YAML needs a plain one.';
    if (line.startsWith('```')) return 'This line is a Markdown fence, and not YAML. Remove it.';
    if (code === 'RESOURCE_EXHAUSTION') return tooDeep;
    if (code === 'DUPLICATE_KEY') return `This key is given twice: ${line.trim()}`;
    if (code === 'MULTIPLE_DOCS') return 'A spec file holds one document. Remove the "---".';
    return `This is not valid YAML: ${message}. Check the indentation, and quote text that holds ": " or starts with a symbol.`;
  }

  private read(node: unknown, reading: Reading, path: Path): unknown {
    if (++this.nodes > most.nodes) throw this.mistake([], 'The aliases in this file repeat too much.');
    if (path.length > most.depth) throw this.mistake(path, tooDeep);
    if (isAlias(node)) {
      const target = node.resolve(this.document);
      if (!target) throw this.mistake(path, `*${node.source} names no anchor. If it is text, quote it.`);
      return this.read(target, reading, path);
    }
    if (isSeq(node)) {
      return node.items.map((item, index) => this.read(item, inList[reading] ?? reading, [...path, index]));
    }
    if (isMap(node)) {
      const names = node.items.map(({ key }) =>
        isScalar(key) ? (key.source ?? String(key.value)) : this.sourceOf(key),
      );
      const isMarked = names.length === 1 && names[0]?.startsWith('$');
      const paired =
        reading === 'value' && names.some((name) => name.startsWith('$'))
          ? pairedMarks.find((keys) => names.every((name) => Object.hasOwn(keys, name)))
          : undefined;
      const pairs = node.items.map(({ key, value }, index) => {
        const name = names[index] as string;
        const own = reading === 'source' ? inSource.get(name) : inner[reading];
        const next = reading === 'value' || reading === 'plain' ? reading : (own ?? readings.get(name) ?? 'text');
        return { key, name, value: this.read(value, paired?.[name] ?? next, [...path, name]) };
      });
      if (reading !== 'value' || isMarked || paired)
        return Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
      return { $map: pairs.map(({ key, name, value }) => [this.read(key, 'value', [...path, name]), value]) };
    }
    if (!isScalar(node)) return null;
    if (reading === 'value') return this.value(node, path);
    if (node.type === 'PLAIN' && node.comment && /^\S/.test(node.comment) && reading !== 'plain') {
      throw this.mistake(
        path,
        'YAML takes " #" for the start of a comment. Quote the text, or put a space after the "#".',
      );
    }
    const isAbsent = node.value === null && (node.source === '' || path.at(-2) === 'files');
    return reading === 'plain' || isAbsent ? node.value : (node.source ?? node.value);
  }

  private sourceOf(node: unknown): string {
    return isNode(node) ? this.text.slice(node.range?.[0], node.range?.[1]) : String(node);
  }

  private value({ value, source = '', type }: Scalar, path: Path): Value {
    if (type === 'PLAIN' && source === 'None')
      throw this.mistake(path, "Write null for Python's None, or 'None' for the text.");
    if (typeof value !== 'number') return value as Value;
    if (/^[-+]?0[\dxo]/.test(source)) {
      throw this.mistake(
        path,
        `YAML reads ${source} as the number ${value}. Write '${source}' for the text, or ${value}.`,
      );
    }
    return numberValue(source, value);
  }
}
