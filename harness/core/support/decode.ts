import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { sameBytes } from '../model/file.js';
import { UsageError } from './errors.js';

const names = {
  'utf-8': 'UTF-8 with a byte-order mark',
  'utf-16le': 'UTF-16',
  'utf-16be': 'UTF-16',
  'windows-1252': 'Windows-1252',
} as const;
type Label = keyof typeof names;

export interface Decoded {
  text: string;
  /** How it was saved, when that was not plain UTF-8. */
  encoding?: (typeof names)[Label];
}

/**
 * Undefined for plain UTF-8. The libraries that guess an encoding take a short file in Windows-1252 for another
 * alphabet, or miss short UTF-16, so the choice among these four is made here.
 */
function labelOf(data: Uint8Array): Label | undefined {
  const mark = getBOMEncoding(data);
  if (mark) return mark;
  const zeros = data.subarray(0, 4).map((byte) => (byte ? 1 : 0));
  if (zeros.join('') === '1010') return 'utf-16le';
  if (zeros.join('') === '0101') return 'utf-16be';
  return sameBytes(utf8fromStringLoose(legacyHookDecode(data)), data) ? undefined : 'windows-1252';
}

/** Reads text as editors and spreadsheets save it. */
export function decode(data: Uint8Array): Decoded {
  const label = labelOf(data);
  return { text: legacyHookDecode(data, label), ...(label && { encoding: names[label] }) };
}

/** Writes text in the encoding of `like`, with a byte-order mark if that has one. */
export function encode(text: string, like: Uint8Array): Uint8Array {
  const label = labelOf(like);
  const marked = getBOMEncoding(like) ? `\ufeff${text}` : text;
  if (label === 'utf-16le') return utf16fromStringLoose(marked, 'uint8-le');
  if (label === 'utf-16be') return utf16fromStringLoose(marked, 'uint8-be');
  if (label !== 'windows-1252') return utf8fromStringLoose(marked);
  try {
    return windows1252fromString(text);
  } catch {
    throw new UsageError('The file is saved as Windows-1252, which lacks a letter that is needed. Save it as UTF-8.');
  }
}
