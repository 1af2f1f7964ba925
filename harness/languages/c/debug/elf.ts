/** The parts of a 64-bit ELF file that tell what it defines and needs. */
import { Cursor, unlessDamaged } from './cursor.js';

export const isElf = (data: Uint8Array): boolean => String.fromCharCode(...data.subarray(0, 5)) === '\x7fELF\x02';

export function sectionsOf(data: Uint8Array): Map<string, Uint8Array> {
  const field = (at: number, size: number): number => new Cursor(data, at).unsigned(size);
  const read = (): [string, Uint8Array][] => {
    const sections = Array.from({ length: field(60, 2) }, (_, index) => {
      const header = field(40, 8) + 64 * index;
      const start = field(header + 24, 8);
      return { name: field(header, 4), bytes: data.subarray(start, start + field(header + 32, 8)) };
    });
    const names = sections[field(62, 2)]?.bytes ?? new Uint8Array();
    return sections.map(({ name, bytes }) => [new Cursor(names, name).text(), bytes]);
  };
  return new Map(isElf(data) ? unlessDamaged(read, []) : []);
}

/** A program names its loader, and an object file or a library does not. */
export const isProgram = (data: Uint8Array): boolean => sectionsOf(data).has('.interp');

export interface Symbols {
  defines: Set<string>;
  /** Those of `defines` that no other file of the program may define. */
  owns: Set<string>;
  needs: Set<string>;
}

const [entrySize, localBinding, globalBinding, commonSection] = [24, 0, 1, 0xfff2];

export function symbolsOf(data: Uint8Array): Symbols {
  const sections = sectionsOf(data);
  const [table = new Uint8Array(), names = new Uint8Array()] = [sections.get('.symtab'), sections.get('.strtab')];
  const symbols: Symbols = { defines: new Set(), owns: new Set(), needs: new Set() };
  for (let at = 0; at + entrySize <= table.length; at += entrySize) {
    const entry = new Cursor(table, at);
    const [nameAt, binding, section] = [entry.unsigned(4), (entry.unsigned(2) & 255) >> 4, entry.unsigned(2)];
    if (binding === localBinding) continue;
    const name = unlessDamaged(() => new Cursor(names, nameAt).text(), '');
    symbols[section === 0 ? 'needs' : 'defines'].add(name);
    if (section !== 0 && section !== commonSection && binding === globalBinding) symbols.owns.add(name);
  }
  return symbols;
}
