/** 1.1.0 also took a roster or gradebook in Windows-1252, or in UTF-16 with no byte-order mark, and kept its bytes. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { unreadableLine } from '../../core/support/decode.js';
import type { StoredClass } from './facts.js';
import type { PackedFile } from './sealed.js';

/** The text that 1.1.0 read, with the mark by which a spreadsheet knows UTF-8. */
function inUtf8<T extends PackedFile>(file: T): T {
  const data = Buffer.from(file.data, 'base64');
  if (!unreadableLine(data)) return file;
  const encoding = data[0] === 0 ? 'utf-16be' : data[1] === 0 ? 'utf-16le' : 'windows-1252';
  return { ...file, data: Buffer.from(`\ufeff${legacyHookDecode(data, encoding)}`).toString('base64') };
}

export function withSheetsInUtf8(facts: StoredClass): StoredClass {
  const { zone, roster, gradebook } = facts;
  return zone ? facts : { ...facts, roster: roster && inUtf8(roster), gradebook: gradebook && inUtf8(gradebook) };
}
