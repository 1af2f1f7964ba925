/** Puts instructions into a method, and moves all that points into its code. */
import { type Attribute, attributeBytes, listBytes, type Member, Reader } from './class-file.js';
import { type ConstantPool, u2 } from './constant-pool.js';
import { instructionLength, isCall, isShortJump, longJumps, op } from './instructions.js';
import { movedStackMap } from './stack-map.js';

export interface Edits {
  /** What stands in place of a call. It must not jump, and may use the local variables from `spare` on. */
  call(instruction: Buffer, spare: number): number[] | undefined;
  /** Runs first: if `test` leaves true, then `body`, which must return. */
  guard?: { test: number[]; body: number[] } | undefined;
}

/** Enough for any of the edits. */
const room = { stack: 7, locals: 6 };

/** A switch must keep its place among each four bytes, so code only ever grows by fours. */
const padded = (bytes: number[], replaces: number): Buffer =>
  Buffer.from([...bytes, ...Array((replaces - bytes.length) & 3).fill(op.nop)]);

export function editCode(method: Member, pool: ConstantPool, { call, guard }: Edits): void {
  const attribute = method.attributes.find(({ name }) => name === 'Code');
  if (!attribute) return;
  const reader = new Reader(attribute.data);
  const [stack, locals, code] = [reader.u2(), reader.u2(), reader.bytes(reader.u4())];

  const guarded = guard && [...guard.test, op.ifZero, ...u2(3 + guard.body.length), ...guard.body];
  // The guard lands on an instruction of its own, since the old code may begin with a loop.
  const start = padded(guarded ? [...guarded, op.nop] : [], 0);
  const pieces = new Map<number, { at: number; bytes: Buffer }>();
  let [length, changed] = [start.length, guard !== undefined];
  for (let offset = 0; offset < code.length; offset += instructionLength(code, offset)) {
    const old = code.subarray(offset, offset + instructionLength(code, offset));
    const edit = isCall(old.readUInt8()) ? call(old, locals) : undefined;
    const bytes = edit ? padded(edit, old.length) : Buffer.from(old);
    pieces.set(offset, { at: length, bytes });
    length += bytes.length;
    changed ||= edit !== undefined;
  }
  if (!changed) return;

  const moved = (offset: number): number => pieces.get(offset)?.at ?? length;
  for (const [offset, { at, bytes }] of pieces) {
    if (isShortJump(code.readUInt8(offset))) bytes.writeInt16BE(moved(offset + bytes.readInt16BE(1)) - at, 1);
    for (const part of longJumps(code, offset)) bytes.writeInt32BE(moved(offset + bytes.readInt32BE(part)) - at, part);
  }
  const handlers = reader.list(() => row([moved(reader.u2()), moved(reader.u2()), moved(reader.u2()), reader.u2()]));
  const tables = reader.attributes(pool);
  const stackMap = tables.find(({ name }) => name === 'StackMapTable')?.data ?? listBytes([]);
  attribute.data = Buffer.concat([
    row([stack + room.stack, locals + room.locals]),
    Buffer.from([0, 0, ...u2(length)]),
    start,
    ...[...pieces.values()].map(({ bytes }) => bytes),
    listBytes(handlers),
    attributeBytes(
      [
        { name: 'StackMapTable', data: movedStackMap(stackMap, moved, guarded?.length) },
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
