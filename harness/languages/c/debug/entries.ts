/** The tree of .debug_info in DWARF 4, which every build is asked for. Units of other versions are passed over. */
import { Cursor } from './cursor.js';

const tags = {
  1: 'array',
  2: 'class',
  4: 'enum',
  5: 'parameter',
  13: 'member',
  15: 'pointer',
  16: 'reference',
  17: 'unit',
  19: 'class',
  21: 'signature',
  22: 'typedef',
  23: 'union',
  24: 'ellipsis',
  28: 'inheritance',
  33: 'dimension',
  36: 'base',
  38: 'qualified',
  40: 'enumerator',
  46: 'function',
  52: 'variable',
  53: 'qualified',
  55: 'qualified',
  57: 'namespace',
  66: 'reference',
  71: 'qualified',
} as const;

const attributes = {
  1: 'sibling',
  2: 'location',
  3: 'name',
  11: 'size',
  13: 'bits',
  16: 'lines',
  17: 'start',
  18: 'length',
  27: 'folder',
  28: 'constant',
  37: 'producer',
  47: 'lastIndex',
  49: 'origin',
  50: 'access',
  52: 'isArtificial',
  55: 'count',
  56: 'offset',
  58: 'file',
  59: 'line',
  60: 'isDeclaration',
  62: 'encoding',
  71: 'origin',
  73: 'type',
} as const;

type Attribute = (typeof attributes)[keyof typeof attributes];
type Reference = 'type' | 'origin';
type Text = 'name' | 'folder' | 'producer';

export interface Entry
  extends Partial<
    Record<Reference, Entry> & Record<Text, string> & Record<Exclude<Attribute, Reference | Text>, unknown>
  > {
  tag: (typeof tags)[keyof typeof tags] | undefined;
  /** DWARF's own number for the tag, which tells a class from a struct, and const from volatile. */
  code: number;
  parent: Entry | undefined;
  children: Entry[];
}

interface Abbreviation {
  code: number;
  hasChildren: boolean;
  fields: [Attribute | undefined, number][];
}

function abbreviationsAt(cursor: Cursor): Map<number, Abbreviation> {
  const table = new Map<number, Abbreviation>();
  for (let id = cursor.varying(); id !== 0; id = cursor.varying()) {
    const item: Abbreviation = { code: cursor.varying(), hasChildren: cursor.unsigned(1) === 1, fields: [] };
    for (let name = cursor.varying(), form = cursor.varying(); form !== 0; ) {
      item.fields.push([attributes[name as keyof typeof attributes], form]);
      [name, form] = [cursor.varying(), cursor.varying()];
    }
    table.set(id, item);
  }
  return table;
}

/** By the number of the form: the size of a number, or of the length before a block of bytes. */
const numberSizes: Record<number, number> = { 1: 8, 5: 2, 6: 4, 7: 8, 11: 1, 12: 1, 16: 4, 23: 4, 32: 8 };
const blockSizes: Record<number, number> = { 3: 2, 4: 4, 10: 1 };

function valueIn(form: number, cursor: Cursor, strings: Uint8Array, unitStart: number): unknown {
  const [numberSize, blockSize] = [numberSizes[form], blockSizes[form]];
  if (numberSize) return cursor.unsigned(numberSize);
  if (blockSize) return cursor.bytes(cursor.unsigned(blockSize));
  if (form === 8) return cursor.text();
  if (form === 14) return new Cursor(strings, cursor.unsigned(4)).text();
  if (form === 9 || form === 24) return cursor.bytes(cursor.varying());
  if (form === 13 || form === 15) return cursor.varying(form === 13);
  if (form >= 17 && form <= 20) return unitStart + cursor.unsigned(2 ** (form - 17));
  if (form === 25) return true;
  throw new RangeError(`DWARF 4 has no form ${form}.`);
}

/** Most of a C++ unit describes the library, of whose classes and functions only the names are read. */
const isLibrary = ({ tag, parent }: Entry): boolean =>
  tag !== 'namespace' && parent?.tag === 'namespace' && /^(std$|__)/.test(parent.name ?? '');
const most = { units: 500, entries: 500_000 };

export function unitsOf(sections: Map<string, Uint8Array>): Entry[] {
  const section = (name: string): Uint8Array => sections.get(`.debug_${name}`) ?? new Uint8Array();
  const [cursor, strings] = [new Cursor(section('info')), section('str')];
  const root: Entry = { tag: undefined, code: 0, parent: undefined, children: [] };
  const byOffset = new Map<unknown, Entry>();
  for (let units = 0; cursor.at < cursor.data.length && units < most.units; units++) {
    const start = cursor.at;
    const end = start + 4 + cursor.unsigned(4);
    const table = cursor.unsigned(2) === 4 && abbreviationsAt(new Cursor(section('abbrev'), cursor.unsigned(4)));
    let parent = root;
    for (cursor.at++; table && cursor.at < end && byOffset.size < most.entries; ) {
      const offset = cursor.at;
      const item = table.get(cursor.varying());
      if (!item) {
        parent = parent.parent ?? root;
        continue;
      }
      const entry: Entry = { tag: tags[item.code as keyof typeof tags], code: item.code, parent, children: [] };
      for (const [name, form] of item.fields) {
        const value = valueIn(form, cursor, strings, start);
        const mustBeText = name === 'name' || name === 'folder' || name === 'producer';
        if (name && (!mustBeText || typeof value === 'string')) (entry as Record<Attribute, unknown>)[name] = value;
      }
      byOffset.set(offset, entry);
      parent.children.push(entry);
      if (isLibrary(entry) && Number(entry.sibling) > cursor.at) cursor.at = Number(entry.sibling);
      else if (item.hasChildren) parent = entry;
    }
    cursor.at = end;
  }
  for (const entry of byOffset.values()) {
    // A type that was left out is unknown, which differs from void.
    if (entry.type !== undefined) entry.type = byOffset.get(entry.type) ?? root;
    if (entry.origin !== undefined) entry.origin = byOffset.get(entry.origin) ?? root;
  }
  return root.children;
}

/** A definition leaves its name, and more, to the declaration that it completes. That one comes last. */
export function withOrigins(entry: Entry): Entry[] {
  const chain = [entry];
  for (let next = entry.origin; next && chain.length < 4; next = next.origin) chain.push(next);
  return chain;
}
