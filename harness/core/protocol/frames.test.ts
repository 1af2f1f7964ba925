import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, textOf } from '../model/file.js';
import { FrameReader } from './frame-reader.js';

function read(chunks) {
  let seen = '';
  const reader = new FrameReader('TOKEN', (item) => {
    seen += item instanceof Uint8Array ? textOf(item) : `[${item.t}]`;
  });
  for (const chunk of chunks) reader.feed(bytesOf(chunk));
  return seen;
}

test('frames keep their place in the text, wherever the stream is cut', () => {
  const stream = 'a\0b\0TOK\0TOKEN{"t":"read"}\nc\n\0OTHER{"t":"read"}\n\0TOKEN{"t":"ended","status":0}\n';
  const holds = (cuts) => {
    const chunks = [0, ...cuts.sort((a, b) => a - b)].map((start, index) => stream.slice(start, cuts[index]));
    expect(read(chunks)).toBe('a\0b\0TOK[read]c\n\0OTHER{"t":"read"}\n[ended]');
  };
  fc.assert(fc.property(fc.array(fc.nat(stream.length)), holds), { seed: 1 });
});

test.each([
  '{"t":"passed"}',
  '{"t":"read","at":{"file":1,"line":1}}',
  '{"t":"returned","value":{"$map":[[1]]}}',
  '{"t":"returned","value":{"$int":"1.5"}}',
  '{"t":"error","message":""}',
  '{"t":"constructor"}',
  'null',
  '{',
])('the ill-formed frame %s is text', (json) => expect(read([`\0TOKEN${json}\n`])).toBe(`${json}\n`));
