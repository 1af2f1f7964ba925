/** The driver of a C++ program includes its main file, so that the compiler itself resolves every name. */
import type { Declared } from '../debug/debug-info.js';
import type { Entry } from '../debug/entries.js';
import { type Dialect, describeClass, describeEnum, isIdentifier } from './dialect.js';
import { bare, childrenOf } from './types.js';

const reach = (name: string): string | undefined =>
  name.split('.').every(isIdentifier) ? `::${name.replaceAll('.', '::')}` : undefined;

function fieldsOf(type: Entry | undefined, depth = 0): string[] {
  if (!type || depth > 10) return [];
  const inherited = childrenOf(type, 'inheritance').flatMap((base) => fieldsOf(bare(base.type), depth + 1));
  const own = childrenOf(type, 'member').filter(({ bits, isDeclaration }) => !bits && !isDeclaration);
  return [...new Set([...inherited, ...own.map(({ name = '' }) => name).filter(isIdentifier)])];
}

function describe({ name, entry }: Declared): string | undefined {
  // A typedef names a struct that has no name of its own.
  const type = entry.tag === 'typedef' && !entry.type?.name ? entry.type : entry;
  const [expression, title] = [reach(name), entry.name ?? ''];
  if (!expression || !type || type.isDeclaration) return undefined;
  if (type.tag === 'class')
    return describeClass(
      expression,
      title,
      fieldsOf(type).map((field) => [field, field]),
    );
  const members = childrenOf(type, 'enumerator').map(({ name: label = '' }): [string, string] => [
    label,
    `${expression}::${label}`,
  ]);
  return type.tag === 'enum' ? describeEnum(expression, title, members) : undefined;
}

export function cppDialect(declared: Declared[], unit: string): Dialect {
  const pieces = (): string[] => [
    ...new Set(declared.filter((item) => item.unit === unit).flatMap((item) => describe(item) ?? [])),
  ];
  return { isCpp: true, declared, reach, field: (name) => name, pieces };
}
