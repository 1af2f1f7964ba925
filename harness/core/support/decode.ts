import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { bytesOf, sameBytes } from '../model/file.js';

/** Reads text as UTF-8, or as its byte-order mark says. What cannot be read becomes U+FFFD. */
export const decode = (data: Uint8Array): string => legacyHookDecode(data);

/** Writes text in the encoding of `like`, with a byte-order mark if that has one. */
export function encode(text: string, like: Uint8Array): Uint8Array {
  const mark = getBOMEncoding(like);
  if (mark === 'utf-16le') return utf16fromStringLoose(`\ufeff${text}`, 'uint8-le');
  if (mark === 'utf-16be') return utf16fromStringLoose(`\ufeff${text}`, 'uint8-be');
  return bytesOf(mark ? `\ufeff${text}` : text);
}

/** The number of the first line that `decode` cannot read, or that no text would hold. */
export function unreadableLine(data: Uint8Array): number | undefined {
  const text = decode(data);
  const at = text.indexOf(sameBytes(encode(text, data), data) ? '\0' : '\ufffd');
  return at < 0 ? undefined : text.slice(0, at).split(/\r\n?|\n/).length;
}
