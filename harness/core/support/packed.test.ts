import { expect, test } from 'vitest';
import { packed, unpacked } from './packed.js';

test.each([0, 5])('of a view of %i bytes, nothing around it is written', (length) => {
  const text = packed({ data: Buffer.from(`shown${'secret'.repeat(100)}`).subarray(0, length) });
  expect(text.length).toBeLessThan(60);
  expect(Buffer.from(unpacked(text).data).toString()).toBe('shown'.slice(0, length));
});

test('a file that many cases share is written once', () => {
  const data = new Uint8Array(30_000);
  expect(packed(Array.from({ length: 100 }, () => ({ data }))).length).toBeLessThan(50_000);
});
