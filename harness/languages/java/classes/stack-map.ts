/** The table by which the JVM verifies a method's jumps (JVM specification, 4.7.4). */
import { listBytes, Reader } from './class-file.js';
import { u2 } from './constant-pool.js';

const [sameWithOneItem, same, full] = [247, 251, 255];
const [objectType, unbuiltType] = [7, 8];

/**
 * The table for code whose instructions have moved. `landing` is the target of one more jump, before all the old
 * code, where the variables are still the method's parameters.
 */
export function movedStackMap(table: Buffer, moved: (offset: number) => number, landing?: number): Buffer {
  const reader = new Reader(table);
  const type = (): number[] => {
    const tag = reader.u1();
    if (tag === objectType) return [tag, ...u2(reader.u2())];
    return tag === unbuiltType ? [tag, ...u2(moved(reader.u2()))] : [tag];
  };
  const countedTypes = (): number[] => {
    const types = reader.list(type);
    return [...u2(types.length), ...types.flat()];
  };
  const typesOf = (kind: number): number[] => {
    if (kind === full) return [...countedTypes(), ...countedTypes()];
    return Array.from({ length: kind === sameWithOneItem ? 1 : Math.max(0, kind - same) }, type).flat();
  };

  let offset = -1;
  const frames = reader.list(() => {
    const tag = reader.u1();
    // The short forms hold their distance in the tag. Each has a long form, which fits any distance.
    const kind = tag < 64 ? same : tag < 128 ? sameWithOneItem : tag;
    offset += 1 + (tag < 128 ? tag % 64 : reader.u2());
    return { kind, at: moved(offset), types: typesOf(kind) };
  });
  if (landing !== undefined) frames.unshift({ kind: same, at: landing, types: [] });
  return listBytes(
    frames.map(({ kind, at, types }, index) =>
      Buffer.from([kind, ...u2(at - (frames[index - 1]?.at ?? -1) - 1), ...types]),
    ),
  );
}
