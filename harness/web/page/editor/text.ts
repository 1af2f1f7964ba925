/** The editor holds plain text with LF. A file keeps its own encoding and line ends. */
import { decode, encode, unreadableLine } from '../../../core/support/decode.js';

const largest = 2 ** 20;
const lineEnd = /\r\n?|\n/g;

/** A file's text, unless writing that text back would lose some of the file. */
export const editableText = (data: Uint8Array): string | undefined =>
  data.length <= largest && !unreadableLine(data) ? decode(data).replace(lineEnd, '\n') : undefined;

/** The way to save the editor's text as this file was saved. */
export function savingLike(data: Uint8Array): (text: string) => Uint8Array {
  const [own = '\n'] = decode(data.subarray(0, largest)).match(lineEnd) ?? [];
  return (text) => encode(text.replaceAll('\n', own), data);
}
