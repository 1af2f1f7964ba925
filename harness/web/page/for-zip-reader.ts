/** The little of Node that host/files/zip.ts needs. The build names this file for `zlib`, `util`, `fs` and `process`. */
import { Transform } from 'node:stream';
import { Inflate } from 'fflate';

export { Buffer } from 'node:buffer';
export { crc32 } from '@exodus/bytes/crc.js';

export function setImmediate(action: (...args: unknown[]) => void, ...args: unknown[]): void {
  queueMicrotask(() => action(...args));
}
export const nextTick = setImmediate;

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
