import { textOf } from '../../../core/model/file.js';

/** Reads little-endian data in order. Reading past its end throws a RangeError. */
export class Cursor {
  private readonly view: DataView;

  constructor(
    readonly data: Uint8Array,
    public at = 0,
  ) {
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
  }

  unsigned(size: number): number {
    let value = 0;
    for (let index = 0; index < size; index++) value += this.view.getUint8(this.at++) * 256 ** index;
    return value;
  }

  /** A number in LEB128. */
  varying(isSigned = false): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.view.getUint8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return isSigned && byte & 64 ? value - scale * 128 : value;
    }
  }

  bytes(count: number): Uint8Array {
    if (!(count >= 0 && this.at + count <= this.data.length)) throw new RangeError('The data ends too soon.');
    this.at += count;
    return this.data.subarray(this.at - count, this.at);
  }

  /** Up to a NUL. */
  text(): string {
    const text = textOf(this.bytes(this.data.indexOf(0, this.at) - this.at));
    this.at++;
    return text;
  }
}

/** A student's own build can make any bytes at all, and what cannot be read is then simply not known. */
export function unlessDamaged<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return otherwise;
    throw error;
  }
}
