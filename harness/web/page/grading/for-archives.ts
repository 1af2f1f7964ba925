/** The little of Node that host/files/unpack.ts needs. The build names this file for `zlib`, `util`, `fs` and `process`. */

import { Buffer } from 'node:buffer';
import { Transform } from 'node:stream';
import { Gunzip, Inflate } from 'fflate';

export { crc32 } from '@exodus/bytes/crc.js';
export { Buffer };

export function setImmediate(action: (...args: unknown[]) => void, ...args: unknown[]): void {
  queueMicrotask(() => action(...args));
}
export const nextTick = setImmediate;

/** tar imports these, but is given only what is unpacked already. */
export const [Unzip, BrotliDecompress, ZstdDecompress] = [] as undefined[];

/** Deflate packs at most a thousand bytes into one, so the limit is passed by little. */
const sliceBytes = 4096;

export function gunzipSync(data: Uint8Array, { maxOutputLength }: { maxOutputLength: number }): Buffer {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const stream = new Gunzip((chunk) => {
    length += chunk.length;
    if (length > maxOutputLength) throw Object.assign(new RangeError('too large'), { code: 'ERR_BUFFER_TOO_LARGE' });
    chunks.push(chunk);
  });
  for (let at = 0; at < data.length; at += sliceBytes)
    stream.push(data.subarray(at, at + sliceBytes), at + sliceBytes >= data.length);
  return Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)));
}

export function inherits(child: ObjectConstructor, parent: ObjectConstructor): void {
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

export function createInflateRaw(): Transform {
  const inflater = new Inflate((data) => stream.push(data));
  const feed = (data: Uint8Array, isLast: boolean, done: (error?: Error) => void): void => {
    try {
      inflater.push(data, isLast);
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  };
  const stream: Transform = new Transform({
    transform: (data, _, done) => feed(data, false, done),
    flush: (done) => feed(new Uint8Array(), true, done),
  });
  return stream;
}
