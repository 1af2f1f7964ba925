import { expect, test } from 'vitest';
import { editableText, savingLike } from './text.js';

test('an edited file keeps its encoding, its byte-order mark and its line ends', () => {
  const forms = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(text.replaceAll('\n', '\r')),
    (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
    (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  ];
  for (const saved of forms) {
    const data = saved('é\n\tb');
    expect(editableText(data)).toBe('é\n\tb');
    expect(Buffer.from(savingLike(data)('a\né\n\tb'))).toEqual(saved('a\né\n\tb'));
  }
});

test('what would not come back whole cannot be edited', () => {
  for (const data of [Buffer.from('é', 'latin1'), Buffer.from('a\0'), Buffer.alloc(2 ** 20 + 1, 'a')])
    expect(editableText(data)).toBeUndefined();
});
