/** Puts instructions into a method, and moves all that points into its code. */
import { type Attribute, attributeBytes, listBytes, type Member, Reader } from './class-file.js';
import { type ConstantPool, u2 } from './constant-pool.js';
import { instructionLength, isCall, isShortJump, longJumps, op } from './instructions.js';
import { handlerFrame, readFrames, sameFrame, stackMapOf } from './stack-map.js';

export interface Edits {
  /** What stands in place of a call. It must not jump, and may use the local variables from `spare` on. */
  call?(instruction: Buffer, spare: number, offset: number): number[] | undefined;
  /** Runs first: if `test` leaves true, then `body`, which must return. */
  guard?: { test: number[]; body: number[] } | undefined;
  /** Runs once, before the old code. */
  entry?: number[] | undefined;
  /** By the offset of an instruction: what runs before it, however it is reached. */
  before?: Map<number, number[]>;
  /** By the offset of a loop's head: what runs on coming to the loop, and what on going round it, if `test` leaves true. */
  loops?: Map<number, { enters: number[]; test: number[]; body: number[] }>;
  /** Runs on what the old code throws from that offset on, and does not catch. It must throw. */
  handler?: { from: number; body: number[] };
}

/** Enough for any of the edits. */
const room = { stack: 7, locals: 6 };

/** A switch must keep its place among each four bytes, so code only ever grows by fours. */
const padded = (bytes: number[], replaces: number): Buffer =>
  Buffer.from([...bytes, ...Array((replaces - bytes.length) & 3).fill(op.nop)]);

/** The jump lands on an instruction of its own, the last, since others may jump to what follows. */
const onlyIf = (test: number[], body: number[]): number[] => [
  ...test,
  op.ifZero,
  ...u2(3 + body.length),
  ...body,
  op.nop,
];

interface Piece {
  /** Where a jump to it lands, where one from further on does, and where its own instruction is. */
  at: number;
  again: number;
  own: number;
  bytes: Buffer;
}

export function editCode(method: Member, pool: ConstantPool, edits: Edits): void {
  const { call, guard, entry = [], before, loops, handler } = edits;
  const attribute = method.attributes.find(({ name }) => name === 'Code');
  if (!attribute) return;
  const reader = new Reader(attribute.data);
  const [stack, locals, code] = [reader.u2(), reader.u2(), reader.bytes(reader.u4())];

  const guarded = guard ? onlyIf(guard.test, guard.body) : [];
  const start = padded([...guarded, ...entry], 0);
  const landings = guard ? [guarded.length - 1] : [];
  const pieces = new Map<number, Piece>();
  const parts = [start];
  let [length, changed] = [start.length, start.length > 0];
  for (let offset = 0; offset < code.length; offset += instructionLength(code, offset)) {
    const old = code.subarray(offset, offset + instructionLength(code, offset));
    const edit = isCall(old.readUInt8()) ? call?.(old, locals, offset) : undefined;
    const bytes = edit ? padded(edit, old.length) : Buffer.from(old);
    const loop = loops?.get(offset);
    const head = loop ? [...loop.enters, ...onlyIf(loop.test, loop.body)] : [];
    const prefix = padded([...head, ...(before?.get(offset) ?? [])], 0);
    const again = length + (loop?.enters.length ?? 0);
    if (loop) landings.push(again, length + head.length - 1);
    pieces.set(offset, { at: length, again, own: length + prefix.length, bytes });
    parts.push(prefix, bytes);
    length += prefix.length + bytes.length;
    changed ||= edit !== undefined || prefix.length > 0;
  }
  if (!changed) return;

  const moved = (offset: number, part: 'at' | 'again' | 'own' = 'at'): number => pieces.get(offset)?.[part] ?? length;
  for (const [offset, { own, bytes }] of pieces) {
    const distance = (old: number): number => moved(offset + old, old > 0 ? 'at' : 'again') - own;
    if (isShortJump(code.readUInt8(offset))) bytes.writeInt16BE(distance(bytes.readInt16BE(1)), 1);
    for (const part of longJumps(code, offset)) bytes.writeInt32BE(distance(bytes.readInt32BE(part)), part);
  }
  const handlers = reader.list(() => row([moved(reader.u2()), moved(reader.u2()), moved(reader.u2()), reader.u2()]));
  const tables = reader.attributes(pool);
  const frames = readFrames(tables, (offset) => moved(offset, 'own')).map((frame) => ({
    ...frame,
    at: moved(frame.at),
  }));
  frames.push(...landings.map(sameFrame));
  if (handler) {
    handlers.push(row([moved(handler.from), length, length, 0]));
    frames.push(handlerFrame(length, pool));
  }
  attribute.data = Buffer.concat([
    row([stack + room.stack, locals + room.locals]),
    Buffer.from([0, 0, ...u2(length + (handler?.body.length ?? 0))]),
    ...parts,
    Buffer.from(handler?.body ?? []),
    listBytes(handlers),
    attributeBytes(
      [
        { name: 'StackMapTable', data: stackMapOf(frames) },
        ...tables.flatMap((table) => movedDebugTable(table, (offset) => offset && moved(offset))),
      ],
      pool,
    ),
  ]);
}

const row = (numbers: number[]): Buffer => Buffer.from(numbers.flatMap(u2));

/** Lines serve stack traces, and variables the message of a NullPointerException. No other table is read at run time. */
function movedDebugTable({ name, data }: Attribute, moved: (offset: number) => number): Attribute[] {
  const reader = new Reader(data);
  const line = (): Buffer => row([moved(reader.u2()), reader.u2()]);
  const variable = (): Buffer => {
    const [from, length] = [reader.u2(), reader.u2()];
    return row([moved(from), moved(from + length) - moved(from), reader.u2(), reader.u2(), reader.u2()]);
  };
  const item = name === 'LineNumberTable' ? line : name === 'LocalVariableTable' ? variable : undefined;
  return item ? [{ name, data: listBytes(reader.list(item)) }] : [];
}
