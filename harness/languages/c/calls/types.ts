/** Types, as the compiler recorded them. */
import { type Entry, withOrigins } from '../debug/entries.js';

const constCode = 38;
const classCode = 2;
const publicAccess = 1;

/** Without its typedefs and qualifiers. Undefined is void. */
export function bare(type: Entry | undefined): Entry | undefined {
  let inner = type;
  for (let depth = 0; depth < 50 && (inner?.tag === 'typedef' || inner?.tag === 'qualified'); depth++)
    inner = inner.type;
  return inner;
}

export const typeOf = (entry: Entry): Entry | undefined => withOrigins(entry).find(({ type }) => type)?.type;

export function isConstant(type: Entry | undefined, depth = 0): boolean {
  const isWrapper = type?.tag === 'typedef' || type?.tag === 'qualified' || type?.tag === 'array';
  return type?.code === constCode || (isWrapper && depth < 50 && isConstant(type.type, depth + 1));
}

export const childrenOf = (entry: Entry, tag: Entry['tag']): Entry[] =>
  entry.children.filter((child) => child.tag === tag && !child.isArtificial);

export function isPublic(entry: Entry): boolean {
  const { access, parent } = withOrigins(entry).at(-1) as Entry;
  return access === undefined ? parent?.code !== classCode : access === publicAccess;
}

/** The lengths of an array's dimensions. One that is not fixed is undefined. */
export const dimensionsOf = (array: Entry): (number | undefined)[] =>
  childrenOf(array, 'dimension').map(({ count, lastIndex }) =>
    typeof count === 'number' ? count : typeof lastIndex === 'number' ? lastIndex + 1 : undefined,
  );

/** Without the arguments that the library's templates have by default. */
const shortened = (name: string): string =>
  name
    .replace(/std::(__cxx11::)?/g, '')
    .replace(/basic_string<char, char_traits<char>, allocator<char> >/g, 'string')
    .replace(/ ?, (allocator|less|hash)<.*/, '>');

/** For a message. */
function spell(type: Entry | undefined, depth = 0): string {
  if (!type) return 'void';
  if (type.name || depth > 10) return shortened(type.name ?? '…');
  const inner = type.tag ? spell(type.type, depth + 1) : '…';
  if (type.tag === 'pointer' || type.tag === 'reference') return `${inner}${type.tag === 'pointer' ? '*' : '&'}`;
  return type.code === constCode ? `const ${inner}` : type.tag === 'array' ? `${inner}[]` : inner;
}

export const signatureOf = (name: string, entry: Entry): string =>
  `${name}(${childrenOf(entry, 'parameter')
    .map((parameter) => spell(typeOf(parameter)))
    .join(', ')})`;
