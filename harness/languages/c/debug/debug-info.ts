/** What the compiler recorded of the submission's own files in a built program. */
import { posix } from 'node:path';
import type { Location, StackFrame } from '../../../core/model/location.js';
import { unlessDamaged } from './cursor.js';
import { sectionsOf } from './elf.js';
import { type Entry, unitsOf, withOrigins } from './entries.js';
import { lineTableAt } from './lines.js';

/** Something that a file of the submission declares outside any function. */
export interface Declared {
  /** With its namespaces and classes, joined by dots. */
  name: string;
  entry: Entry;
  at: Location;
  /** The source file that was being compiled. */
  unit: string;
}

export interface DebugInfo {
  declared: Declared[];
  /** The source files that were compiled, each with the compiler's account of its options. */
  units: Map<string, string>;
  frameAt(address: number): StackFrame | undefined;
}

/** The submission's file that a tool means, which may have been given an absolute path. */
export function ownPath(path: string, paths: Set<string>): string | undefined {
  const plain = posix.normalize(path);
  if (!plain.startsWith('/')) return paths.has(plain) ? plain : undefined;
  return [...plain.matchAll(/(?=\/work\/(.+))/g)].map(([, rest = '']) => rest).find((rest) => paths.has(rest));
}

const isScope = ({ tag }: Entry): boolean => tag === 'namespace' || tag === 'class' || tag === 'enum';

function fullName(entry: Entry): string | undefined {
  const declaration = withOrigins(entry).at(-1) as Entry;
  const names = [declaration.name];
  for (let scope = declaration.parent; scope && isScope(scope); scope = scope.parent) names.unshift(scope.name);
  return declaration.name && names.filter(Boolean).join('.');
}

export function readDebugInfo(program: Uint8Array, paths: Set<string>): DebugInfo {
  const sections = sectionsOf(program);
  const declared: Declared[] = [];
  const units = new Map<string, string>();
  const ranges: (Location & { start: number; end: number })[] = [];
  const readUnit = (root: Entry): void => {
    const own = (path = ''): string | undefined => ownPath(posix.resolve('/', root.folder ?? '', path), paths);
    const table = lineTableAt(sections.get('.debug_line') ?? new Uint8Array(), Number(root.lines));
    const [files, unit] = [table.paths.map(own), own(root.name) ?? ''];
    if (unit) units.set(unit, root.producer ?? '');
    for (const range of table.ranges) {
      const file = files[range.file];
      if (file && range.line > 0) ranges.push({ ...range, file });
    }
    const visit = (entry: Entry): void => {
      // An enumerator has no place of its own.
      const chain = entry.tag === 'enumerator' ? [entry.parent as Entry] : withOrigins(entry);
      const file = files[Number(chain.find((link) => link.file)?.file)];
      const name = file && fullName(entry);
      if (name) declared.push({ name, entry, unit, at: { file, line: Number(chain.find(({ line }) => line)?.line) } });
      if (isScope(entry)) entry.children.forEach(visit);
    };
    root.children.forEach(visit);
  };
  unlessDamaged(() => unitsOf(sections).forEach(readUnit), undefined);

  const functions = declared.filter(({ entry }) => entry.tag === 'function' && entry.start !== undefined);
  const frameAt = (address: number): StackFrame | undefined => {
    const range = ranges.find(({ start, end }) => address >= start && address < end);
    const holds = ({ entry: { start, length } }: Declared): boolean =>
      address >= Number(start) && address < Number(start) + Number(length);
    const name = range && functions.find(holds)?.name;
    return range && { file: range.file, line: range.line, ...(name && { function: name }) };
  };
  return { declared, units, frameAt };
}
