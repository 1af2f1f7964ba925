/**
 * The driver of a C program is a library that reaches functions and variables by their addresses, so it works for static
 * ones too, in any file and after any build. Their types are written out again from the debugging information.
 */
import { Cursor } from '../debug/cursor.js';
import type { Declared } from '../debug/debug-info.js';
import type { Entry } from '../debug/entries.js';
import { type Dialect, describeClass, describeEnum, isIdentifier } from './dialect.js';
import { bare, childrenOf, dimensionsOf, isConstant, typeOf } from './types.js';

const encodings = { boolean: 2, float: 4, signed: 5, signedChar: 6 };
const addressOperation = 3;

function addressOf({ tag, start, location }: Entry): number | undefined {
  if (tag === 'function') return typeof start === 'number' ? start : undefined;
  const isFixed = location instanceof Uint8Array && location.length === 9 && location[0] === addressOperation;
  return tag === 'variable' && isFixed ? new Cursor(location, 1).unsigned(8) : undefined;
}

function baseType({ name, size, encoding }: Entry): string {
  if (name === 'char') return name;
  if (encoding === encodings.boolean) return 'bool';
  if (encoding === encodings.float) return size === 4 ? 'float' : size === 8 ? 'double' : 'long double';
  const sign = encoding === encodings.signed || encoding === encodings.signedChar ? 'signed' : 'unsigned';
  return `${sign} ${{ 1: 'char', 2: 'short', 4: 'int', 8: 'long' }[Number(size)] ?? '__int128'}`;
}

/** A name in C may be a keyword of C++. */
const field = (name: string): string => `c_${name}`;

class Types {
  readonly declarations: string[] = [];
  readonly definitions: string[] = [];
  private readonly names = new Map<unknown, string>();
  private readonly defined = new Set<string>();
  private readonly pointedTo: Entry[] = [];

  constructor(private readonly declared: Declared[]) {}

  /** With `isWhole`, its definition is written before whatever is being written. */
  write(given: Entry | undefined, isWhole = true, depth = 0): string {
    const type = bare(given);
    const inner = (part: Entry | undefined, whole = true): string => this.write(part, whole, depth + 1);
    if (!type?.tag || depth > 50) return 'void';
    if (type.tag === 'base') return baseType(type);
    if (type.tag === 'pointer') {
      const target = bare(type.type);
      const isGrid = target?.tag === 'array' && dimensionsOf(target).includes(undefined);
      return isGrid ? `stepgrade::grid<${inner(target.type)}>` : `sg_type<${inner(target, false)}> *`;
    }
    if (type.tag === 'array')
      return `sg_type<sg_type<${inner(type.type)}>${dimensionsOf(type)
        .map((length) => `[${length ?? 0}]`)
        .join('')}>`;
    if (type.tag === 'signature' || type.tag === 'function') {
      const parameters = childrenOf(type, 'parameter').map((parameter) => inner(typeOf(parameter)));
      const isOpen = parameters.length > 0 && childrenOf(type, 'ellipsis').length > 0;
      return `sg_type<${inner(typeOf(type))}(${[...parameters, ...(isOpen ? ['...'] : [])].join(', ')})>`;
    }
    const name = this.nameOf(type);
    if (isWhole || type.tag === 'enum') this.define(type, name, depth);
    else this.pointedTo.push(type);
    return name;
  }

  finish(): void {
    for (const type of this.pointedTo) this.write(type);
  }

  private titleOf(type: Entry): string | undefined {
    return this.declared.find(({ entry }) => entry.tag === 'typedef' && entry.type === type)?.name ?? type.name;
  }

  /** Each unit has its own description of a type that they share. */
  private nameOf(type: Entry): string {
    const key = type.name ?? this.titleOf(type) ?? type;
    const name = this.names.get(key) ?? `sg_type${this.names.size}`;
    if (!this.names.has(key) && type.tag !== 'enum')
      this.declarations.push(`${type.tag === 'union' ? 'union' : 'struct'} ${name};`);
    this.names.set(key, name);
    return name;
  }

  private define(type: Entry, name: string, depth: number): void {
    if (this.defined.has(name) || type.isDeclaration) return;
    this.defined.add(name);
    const title = this.titleOf(type) ?? 'struct';
    const named = (tag: Entry['tag']): Entry[] => childrenOf(type, tag).filter((item) => isIdentifier(item.name ?? ''));
    if (type.tag === 'enum') {
      const members = named('enumerator').map(({ name: label = '', constant }): [string, string] => [
        label,
        `${name}(${Number(constant) | 0})`,
      ]);
      this.definitions.push(`enum ${name} : int {};`, describeEnum(name, title, members));
      return;
    }
    const members = childrenOf(type, 'member');
    const lines = members.map((member, index) => {
      const label = named('member').includes(member) ? field(member.name as string) : `sg_unnamed${index}`;
      return `${this.write(member.type, true, depth + 1)} ${label}${member.bits ? ` : ${Number(member.bits)}` : ''};`;
    });
    const isMisplaced = ({ offset = 0, type: own }: Entry): boolean => {
      const { tag, size } = bare(own) ?? {};
      return (
        (tag === 'base' || tag === 'pointer') &&
        (Number(offset) % Number(size) > 0 || Number(type.size) % Number(size) > 0)
      );
    };
    const text = `${type.tag === 'union' ? 'union' : 'struct'} ${name} { ${lines.join(' ')} };`;
    this.definitions.push(members.some(isMisplaced) ? `_Pragma("pack(1)") ${text} _Pragma("pack()")` : text);
    const fields = named('member').filter(({ bits }) => !bits);
    // A type of the library, such as FILE, is only passed along.
    if (type.tag === 'class' && this.declared.some(({ entry }) => bare(entry) === type || bare(entry.type) === type))
      this.definitions.push(
        describeClass(
          name,
          title,
          fields.map(({ name: label = '' }) => [label, field(label)]),
        ),
      );
  }
}

export function cDialect(declared: Declared[]): Dialect {
  const types = new Types(declared);
  const reach = (name: string): string | undefined => {
    const isEnumerator = (item: Declared): boolean => item.entry.tag === 'enumerator' && item.entry.name === name;
    const { entry } =
      declared.find((item) => (item.name === name && addressOf(item.entry) !== undefined) || isEnumerator(item)) ?? {};
    if (!entry) return undefined;
    if (entry.tag === 'enumerator') return `${types.write(entry.parent)}(${Number(entry.constant) | 0})`;
    const type = entry.tag === 'function' ? types.write(entry) : types.write(typeOf(entry));
    const qualifier = entry.tag === 'variable' && isConstant(typeOf(entry)) ? 'const ' : '';
    return `(*(${qualifier}sg_type<${type}> *)sg_address(${addressOf(entry)}))`;
  };
  const pieces = (): string[] => {
    types.finish();
    return ['template <class Type> using sg_type = Type;', ...types.declarations, ...types.definitions];
  };
  return { isCpp: false, declared, reach, field, pieces };
}
