import { bytesOf, sameBytes, textOf } from '../../../core/model/file.js';

const largest = 2 ** 20;

/** A file's text, unless writing that text back would change the file. */
export function editableText(data: Uint8Array): string | undefined {
  const text = data.length <= largest && !data.includes(0) ? textOf(data) : undefined;
  return text !== undefined && sameBytes(bytesOf(text), data) ? text : undefined;
}
