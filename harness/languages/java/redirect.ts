/** Rewrites a compiled class so that its draws and sleeps call stepgrade.Chance. Reflection cannot reach them. */
import { isInsidePath } from '../../core/model/file.js';

export interface ClassFile {
  /** With slashes between its packages. */
  name: string;
  source: string | undefined;
  hasMain: boolean;
  data: Buffer;
}

const generator =
  /^java\/(util\/Random|util\/concurrent\/ThreadLocalRandom|security\/SecureRandom|util\/random\/RandomGenerator)\.(nextInt\(I{0,2}\)I|nextDouble\(\)D|nextFloat\(\)F|nextBoolean\(\)Z)$/;
const withReceiver = (call: string): boolean =>
  generator.test(call) || call === 'java/util/concurrent/TimeUnit.sleep(J)V';
const statics =
  /^java\/(lang\/Math\.random\(\)D|lang\/Thread\.sleep\(J\)V|util\/Collections\.shuffle\(Ljava\/util\/List;(Ljava\/util\/Random;)?\)V)$/;

/** The size of a constant after its tag, by tag. Text has its own length. */
const constantSizes: Record<number, number> = {
  3: 4,
  4: 4,
  5: 8,
  6: 8,
  7: 2,
  8: 2,
  9: 4,
  10: 4,
  11: 4,
  12: 4,
  15: 3,
  16: 2,
  17: 4,
  18: 4,
  19: 2,
  20: 2,
};
const [invokeVirtual, invokeStatic, invokeInterface] = [0xb6, 0xb8, 0xb9];

function instructionLength(data: Buffer, at: number, start: number): number {
  const code = data.readUInt8(at);
  const within = (low: number, high: number): boolean => code >= low && code <= high;
  const table = at + 4 - ((at - start) % 4);
  if (code === 0xaa) return table - at + 12 + 4 * (data.readInt32BE(table + 8) - data.readInt32BE(table + 4) + 1);
  if (code === 0xab) return table - at + 8 + 8 * data.readInt32BE(table + 4);
  if (code === 0xc4) return data[at + 1] === 0x84 ? 6 : 4;
  if ([0xb9, 0xba, 0xc8, 0xc9].includes(code)) return 5;
  if (code === 0xc5) return 4;
  if (
    [0x11, 0x13, 0x14, 0x84, 0xbb, 0xbd, 0xc0, 0xc1, 0xc6, 0xc7].includes(code) ||
    within(0x99, 0xa8) ||
    within(0xb2, 0xb8)
  )
    return 3;
  return [0x10, 0x12, 0xa9, 0xbc].includes(code) || within(0x15, 0x19) || within(0x36, 0x3a) ? 2 : 1;
}

/** Nothing for a file that is not a class. */
export function redirectCalls(original: Buffer): ClassFile | undefined {
  try {
    const made = rewrite(Buffer.from(original));
    return isInsidePath(made.name) && !made.name.startsWith('stepgrade/') ? made : undefined;
  } catch {
    return undefined;
  }
}

function rewrite(data: Buffer): ClassFile {
  const u2 = (offset: number): number => data.readUInt16BE(offset);
  const offsets = [0];
  let at = 10;
  while (offsets.length < u2(8)) {
    const tag = data.readUInt8(at);
    offsets.push(at + 1, ...(tag === 5 || tag === 6 ? [0] : []));
    at += 1 + (tag === 1 ? 2 + u2(at + 1) : (constantSizes[tag] ?? Number.NaN));
  }
  const poolEnd = at;
  const field = (index: number, which = 0): number => u2((offsets[index] as number) + 2 * which);
  const text = (index: number): string =>
    data.toString('utf8', (offsets[index] as number) + 2, (offsets[index] as number) + 2 + field(index));

  const added: Buffer[] = [];
  const add = (tag: number, numbers: number[], tail = ''): number =>
    offsets.length -
    1 +
    added.push(Buffer.from([tag, ...numbers.flatMap((value) => [value >> 8, value & 255]), ...Buffer.from(tail)]));
  const addText = (value: string): number => add(1, [value.length], value);
  const redirect = (offset: number): void => {
    const method = u2(offset + 1);
    const [name, type] = [text(field(field(method, 1))), text(field(field(method, 1), 1))];
    const call = `${text(field(field(method)))}.${name}${type}`;
    if (!withReceiver(call) && !statics.test(call)) return;
    const newType = withReceiver(call) ? type.replace('(', '(Ljava/lang/Object;') : type;
    // An interface call is two bytes longer; zeros there do nothing.
    if (data[offset] === invokeInterface) data.writeUInt16BE(0, offset + 3);
    data[offset] = invokeStatic;
    data.writeUInt16BE(
      add(10, [add(7, [addText('stepgrade/Chance')]), add(12, [addText(name), addText(newType)])]),
      offset + 1,
    );
  };

  let source: string | undefined;
  const readAttributes = (): void => {
    const count = u2(at);
    at += 2;
    for (let index = 0; index < count; index++, at += 6 + data.readUInt32BE(at + 2)) {
      if (text(u2(at)) === 'SourceFile') source = text(u2(at + 6));
      if (text(u2(at)) !== 'Code') continue;
      const start = at + 14;
      for (
        let offset = start;
        offset < start + data.readUInt32BE(at + 10);
        offset += Math.max(1, instructionLength(data, offset, start))
      ) {
        if ([invokeVirtual, invokeStatic, invokeInterface].includes(data.readUInt8(offset))) redirect(offset);
      }
    }
  };
  const name = text(field(u2(at + 2)));
  at += 8 + 2 * u2(at + 6);
  let hasMain = false;
  for (const kind of ['fields', 'methods']) {
    const count = u2(at);
    at += 2;
    for (let index = 0; index < count; index++) {
      hasMain ||= kind === 'methods' && text(u2(at + 2)) === 'main';
      at += 6;
      readAttributes();
    }
  }
  readAttributes();
  data.writeUInt16BE(offsets.length + added.length, 8);
  return { name, source, hasMain, data: Buffer.concat([data.subarray(0, poolEnd), ...added, data.subarray(poolEnd)]) };
}
