import type { MemoryError } from '../model/memory.js';
import type { Why } from '../model/why.js';
import { clip, oneLine, plural } from '../support/text.js';
import type { Explanation } from './wording.js';

const unended = 'If it is a string, it must end with \\0.';

function roomOf(bytes: number, itemSize: number): string {
  if (itemSize === 1) return plural(bytes, 'byte');
  return bytes % itemSize ? `${plural(bytes, 'byte')}. Each item takes ${itemSize}` : plural(bytes / itemSize, 'item');
}

/** Advice on what usually causes an error is left out where this one's cause is known. */
export function describeMemoryError(error: MemoryError & { why?: Why | undefined }): Explanation {
  const isExplained = Boolean(error.why?.cause);
  const { problem, at, index, size, itemSize = 1, isString, isPart, writes, inLibrary, origin } = error;
  const name = error.name && oneLine(clip(error.name, 60));
  const line = at ? `Line ${at.line}` : 'The program';
  const uses = writes === undefined ? 'uses' : writes ? 'writes' : 'reads';
  const elsewhere = origin && `line ${origin.line}${origin.file === at?.file ? '' : ` of ${oneLine(origin.file)}`}`;
  const block = name ?? (elsewhere ? `the memory that ${elsewhere} allocated` : 'an array');
  const freed = elsewhere ? `, which ${elsewhere} has freed` : ', which has been freed';
  switch (problem) {
    case 'unset': {
      const what = !name ? 'memory' : index !== undefined ? `${name}[${index}]` : isPart ? `a part of ${name}` : name;
      const advice = inLibrary
        ? unended
        : index === undefined
          ? 'Set it first.'
          : 'Either the index is wrong, or that item must be set first.';
      return {
        message: `${line} uses ${what} before it has been given a value, so what the program does is a matter of luck.${isExplained ? '' : ` ${advice}`}`,
        cause: `uses ${name ?? 'memory'} before it is set`,
      };
    }
    case 'index': {
      const range = size ? `has ${plural(size, 'item')}, so its last index is ${size - 1}` : 'has no such item';
      const rule = Number(index) < 0 ? 'begins at index 0' : range;
      const what = name ? `${name}[${index}], but ${name}` : `index ${index} of ${block}, but that`;
      return { message: `${line} ${uses} ${what} ${rule}.`, cause: `uses an index outside ${name ?? 'an array'}` };
    }
    case 'overflow': {
      const room = size === undefined ? '' : `, which has room for ${roomOf(size, itemSize)}`;
      const mayBeString = itemSize === 1 && (!writes || isString);
      const advice = writes ? ' A string needs one more place, for its \\0.' : ` ${unended}`;
      return {
        message: `${line} ${uses} outside ${block}${room}.${inLibrary && mayBeString && !isExplained ? advice : ''}`,
        cause: `${uses} outside ${name ?? 'an array'}`,
      };
    }
    case 'null':
      return {
        message: `${line} follows ${name ? `${name}, which is` : 'a pointer that is'} NULL here. Check for that first.`,
        cause: 'follows a NULL pointer',
      };
    case 'freed':
      return {
        message: `${line} ${uses} ${name ? `the memory of ${name}` : 'memory'}${freed}. Free it only after its last use.`,
        cause: 'uses memory that is freed',
      };
    case 'ended':
      return {
        message: `${line} ${uses} ${name ?? 'a local variable'} through a pointer, after the block or function that declares it has ended.`,
        cause: 'uses a local variable that has ended',
      };
    case 'freed-twice':
      return { message: `${line} frees memory${freed} already.`, cause: 'frees memory twice' };
    case 'bad-free':
      return {
        message: `${line} frees ${name ?? 'an address'}, which is not the start of a block from malloc or new.`,
        cause: 'frees what was not allocated',
      };
    case 'wrong-free':
      return {
        message: `${line} frees ${block} in the wrong way. malloc needs free, new needs delete, and new[] needs delete[]. A base class needs a virtual destructor.`,
        cause: 'frees memory in the wrong way',
      };
    case 'overlap':
      return {
        message: `${line} copies between two places that overlap, so what arrives is a matter of luck. Use memmove.`,
        cause: 'copies between places that overlap',
      };
    case 'leak':
      return {
        message: `${line} allocates memory${name ? ` for ${name}` : ''} that is never freed.`,
        cause: 'leaks memory',
      };
  }
}
