import { expect, test } from 'vitest';
import { decode, encode } from './decode.js';

const text = 'a = “Zoë” € 1\r\n';
const wide = (value) => Buffer.from(value, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(text), undefined],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`), 'UTF-8 with a byte-order mark'],
  ['UTF-16LE with a mark', wide(`\ufeff${text}`), 'UTF-16'],
  ['UTF-16BE with a mark', wide(`\ufeff${text}`).swap16(), 'UTF-16'],
  ['UTF-16LE', wide(text), 'UTF-16'],
  ['UTF-16BE', wide(text).swap16(), 'UTF-16'],
  ['Windows-1252', Buffer.from('a = \x93Zo\xeb\x94 \x80 1\r\n', 'latin1'), 'Windows-1252'],
])('%s is read, and written back as it was', (_, data, encoding) => {
  expect(decode(data)).toEqual({ text, encoding });
  expect([...encode(text, data)]).toEqual([...data]);
});

test.each(['', 'a', '\ufffd', '\x1b[0m😀'])('%j in UTF-8 is left as it is', (plain) => {
  expect(decode(Buffer.from(plain))).toEqual({ text: plain });
});

test('a letter that the encoding lacks is refused, not changed', () => {
  expect(() => encode('Łukasz', Uint8Array.of(0xe9))).toThrow('Save it as UTF-8');
});
