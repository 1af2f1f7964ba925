/** The table by which the JVM verifies a method's jumps (JVM specification, 4.7.4). */
import { type Attribute, listBytes, Reader } from './class-file.js';
import { type ConstantPool, u2 } from './constant-pool.js';

const [sameWithOneItem, same, full] = [247, 251, 255];
const [objectType, unbuiltType] = [7, 8];
/** By a type's tag: its letter, as in a descriptor. An object that is not built yet, like an unset variable, has none. */
const letters = ['', 'I', 'F', 'D', 'J', 'L', '', 'L', ''];

/** What holds at one place that is jumped to. Each type is its bytes. */
export interface Frame {
  kind: number;
  at: number;
  /** All of them in a full frame, else those that it adds. */
  locals: number[][];
  stack: number[][];
}

/** The variables are as in the frame before, and the stack is empty. */
export const sameFrame = (at: number): Frame => ({ kind: same, at, locals: [], stack: [] });

export function handlerFrame(at: number, pool: ConstantPool): Frame {
  return { kind: full, at, locals: [], stack: [[objectType, ...u2(pool.addType('java/lang/Throwable'))]] };
}

/** `tables` are those of a method's code. `moved` gives the new place of an instruction that makes an object. */
export function readFrames(tables: Attribute[], moved = (offset: number): number => offset): Frame[] {
  const reader = new Reader(tables.find(({ name }) => name === 'StackMapTable')?.data ?? listBytes([]));
  const type = (): number[] => {
    const tag = reader.u1();
    if (tag === objectType) return [tag, ...u2(reader.u2())];
    return tag === unbuiltType ? [tag, ...u2(moved(reader.u2()))] : [tag];
  };
  let at = -1;
  return reader.list(() => {
    const tag = reader.u1();
    // The short forms hold their distance in the tag. Each has a long form, which fits any distance.
    const kind = tag < 64 ? same : tag < 128 ? sameWithOneItem : tag;
    at += 1 + (tag < 128 ? tag % 64 : reader.u2());
    if (kind === full) return { kind, at, locals: reader.list(type), stack: reader.list(type) };
    const locals = Array.from({ length: Math.max(0, kind - same) }, type);
    return { kind, at, locals, stack: kind === sameWithOneItem ? [type()] : [] };
  });
}

export function stackMapOf(frames: Frame[]): Buffer {
  const sorted = frames.toSorted((a, b) => a.at - b.at);
  return listBytes(
    sorted.map(({ kind, at, locals, stack }, index) => {
      const types = [locals, stack].flatMap((list) => [...(kind === full ? u2(list.length) : []), ...list.flat()]);
      return Buffer.from([kind, ...u2(at - (sorted[index - 1]?.at ?? -1) - 1), ...types]);
    }),
  );
}

/** The letter of each variable that is sure to be set at the last of these frames, by its slot. */
export function variablesAt(frames: Frame[], parameters: string[]): Map<number, string> {
  let types = parameters.map((type) => (type.length > 1 ? 'L' : 'JFD'.includes(type) ? type : 'I'));
  for (const { kind, locals } of frames) {
    const kept = kind === full ? 0 : kind > sameWithOneItem && kind < same ? kind - same : types.length;
    types = [...types.slice(0, kept), ...locals.map(([tag = 0]) => letters[tag] ?? '')];
  }
  const variables = new Map<number, string>();
  let slot = 0;
  for (const type of types) {
    if (type) variables.set(slot, type);
    slot += type === 'J' || type === 'D' ? 2 : 1;
  }
  return variables;
}
