import { expect, test } from 'vitest';
import { decode, encode, unreadableLine } from './decode.js';

const text = 'a = “Zoë” € \ufffd 😀\r\n';
const wide = (value) => Buffer.from(value, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(text)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
  ['UTF-16LE with a mark', wide(`\ufeff${text}`)],
  ['UTF-16BE with a mark', wide(`\ufeff${text}`).swap16()],
])('%s is read, and written back as it was', (_, data) => {
  expect([decode(data), unreadableLine(data)]).toEqual([text, undefined]);
  expect([...encode(text, data)]).toEqual([...data]);
});

test.each([
  ['Windows-1252', Buffer.from('a\r\nb\rZo\xeb\n', 'latin1'), 3],
  ['UTF-16 with no mark', wide('id,name\n'), 1],
])('the line at which %s cannot be read is known', (_, data, line) => {
  expect(unreadableLine(data)).toBe(line);
});
