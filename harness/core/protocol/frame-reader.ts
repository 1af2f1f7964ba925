import { bytesOf, textOf } from '../model/file.js';
import type { Frame } from '../model/protocol.js';
import { parseFrame } from './frames.js';

/** A frame that was too long to keep. `was` is its `t`, if that stood first or last. */
export interface Oversized {
  t: 'oversized';
  was: string | undefined;
}

/** Printed bytes, or a frame. */
export type StreamItem = Uint8Array | Frame | Oversized;

const longestFrame = 4 * 2 ** 20;
/** How much is kept of each end of an oversized frame. */
const edge = 40;
const [nul, newline] = [0, 10];

/** Splits a stream into printed bytes and frames, wherever its chunks are cut. An ill-formed frame is text. */
export class FrameReader {
  /** How many bytes have been handed on, as text or as frames. */
  bytesTaken = 0;
  private readonly marker: Uint8Array;
  /** The end of the last chunk, if it may be the start of a marker. */
  private held: Uint8Array | undefined;
  private open: { pieces: Uint8Array[]; length: number } | undefined;

  constructor(
    token: string,
    private readonly emit: (item: StreamItem) => void,
  ) {
    this.marker = bytesOf(`\0${token}`);
  }

  feed(chunk: Uint8Array): void {
    // A plain view, since slices of a subclass cost more to make.
    const data = this.held ? joined([this.held, chunk]) : new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
    this.held = undefined;
    for (let from = 0; from < data.length; ) from = this.open ? this.readFrame(data, from) : this.readText(data, from);
  }

  private readText(data: Uint8Array, from: number): number {
    let start = data.indexOf(nul, from);
    while (start >= 0 && !this.mayBeMarker(data, start)) start = data.indexOf(nul, start + 1);
    const end = start < 0 ? data.length : start;
    this.bytesTaken += end - from;
    if (end > from) this.emit(data.subarray(from, end));
    if (end + this.marker.length <= data.length) this.open = { pieces: [], length: 0 };
    else if (start >= 0) this.held = data.slice(start);
    return end + this.marker.length;
  }

  private mayBeMarker(data: Uint8Array, start: number): boolean {
    const length = Math.min(this.marker.length, data.length - start);
    for (let index = 1; index < length; index++) if (data[start + index] !== this.marker[index]) return false;
    return true;
  }

  private readFrame(data: Uint8Array, from: number): number {
    const { open } = this;
    if (!open) return from;
    const end = data.indexOf(newline, from);
    const piece = data.subarray(from, end < 0 ? data.length : end + 1);
    const cut = piece.indexOf(nul);
    if (end >= 0 || cut >= 0) this.open = undefined;
    // JSON holds no NUL, so the writer died in mid-frame, and this is the next one.
    if (cut >= 0) return from + cut;
    open.pieces.push(piece);
    open.length += piece.length;
    if (open.length > longestFrame + 1) {
      const all = joined(open.pieces);
      open.pieces = [all.slice(0, edge), all.slice(-edge)];
      if (end >= 0) this.emitOversized(open.pieces.map(textOf));
    } else if (end >= 0) {
      const body = open.pieces.length > 1 ? joined(open.pieces) : piece;
      this.bytesTaken += this.marker.length + body.length;
      this.emit(parseFrame(textOf(body)) ?? body);
    }
    return from + piece.length;
  }

  private emitOversized([head = '', tail = '']: string[]): void {
    const kind = /^\{"t": ?"([\w-]+)"/.exec(head) ?? /"t": ?"([\w-]+)"\}\n$/.exec(tail);
    this.emit({ t: 'oversized', was: kind?.[1] });
  }
}

export function joined(pieces: Uint8Array[]): Uint8Array {
  const all = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    all.set(piece, offset);
    offset += piece.length;
  }
  return all;
}
