/** The constants of a class file (JVM specification, 4.4). */

export const u2 = (value: number): number[] => {
  if (value > 0xffff) throw new RangeError('The class file is full.');
  return [value >> 8, value & 255];
};

/** A method of a class. Class names have slashes between their packages. */
export interface MethodName {
  owner: string;
  name: string;
  descriptor: string;
}

const tags = { text: 1, long: 5, double: 6, type: 7, string: 8, method: 10, nameAndType: 12 };
/** The size of a constant after its tag, by tag. Text has its own length. */
const sizes = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const unused: Buffer = Buffer.alloc(0);

function textConstant(value: string): Buffer {
  const bytes = Buffer.from(value);
  return Buffer.from([tags.text, ...u2(bytes.length), ...bytes]);
}

export class ConstantPool {
  private readonly constants = [unused];
  private readonly added = new Map<string, number>();
  /** Where the pool ends in the class file that it was read from. */
  readonly end: number;

  constructor(data: Buffer) {
    let at = 10;
    while (this.constants.length < data.readUInt16BE(8)) {
      const tag = data.readUInt8(at);
      const size = 1 + (tag === tags.text ? 2 + data.readUInt16BE(at + 1) : (sizes[tag] ?? 0));
      this.constants.push(data.subarray(at, at + size));
      if (tag === tags.long || tag === tags.double) this.constants.push(unused);
      at += size;
    }
    this.end = at;
  }

  text = (index: number): string => this.at(index).toString('utf8', 3);
  type = (index: number): string => this.text(this.part(index, 0));
  texts = (): string[] => this.indexesOf(tags.text).map(this.text);
  methods = (): number[] => this.indexesOf(tags.method);

  /** Of a method, or of a dynamic call. */
  descriptor = (index: number): string => this.text(this.part(this.part(index, 1), 1));

  /** Or a field. */
  method(index: number): MethodName {
    const name = this.text(this.part(this.part(index, 1), 0));
    return { owner: this.type(this.part(index, 0)), name, descriptor: this.descriptor(index) };
  }

  addText = (value: string): number => this.add(textConstant(value));
  addType = (name: string): number => this.add(Buffer.from([tags.type, ...u2(this.addText(name))]));
  addString = (value: string): number => this.add(Buffer.from([tags.string, ...u2(this.addText(value))]));

  addMethod({ owner, name, descriptor }: MethodName): number {
    const signature = this.add(
      Buffer.from([tags.nameAndType, ...u2(this.addText(name)), ...u2(this.addText(descriptor))]),
    );
    return this.add(Buffer.from([tags.method, ...u2(this.addType(owner)), ...u2(signature)]));
  }

  /** Every use of the constant then means the other method, be it a call or a method reference. */
  replaceMethod(index: number, method: MethodName): void {
    this.constants[index] = this.at(this.addMethod(method));
  }

  /** Every use of the class, in a descriptor too, then means the other one. */
  replaceType(name: string, other: string): void {
    for (const index of this.indexesOf(tags.text)) {
      const text = this.text(index);
      const changed = text === name ? other : text.replaceAll(`L${name};`, `L${other};`);
      if (changed !== text) this.constants[index] = textConstant(changed);
    }
  }

  bytes = (): Buffer => Buffer.concat([Buffer.from(u2(this.constants.length)), ...this.constants]);

  private at = (index: number): Buffer => this.constants[index] ?? unused;
  private part = (index: number, which: number): number => this.at(index).readUInt16BE(1 + 2 * which);
  private indexesOf = (tag: number): number[] =>
    this.constants.flatMap((constant, index) => (constant[0] === tag ? [index] : []));

  private add(constant: Buffer): number {
    const key = constant.toString('hex');
    const index = this.added.get(key) ?? this.constants.push(constant) - 1;
    this.added.set(key, index);
    return index;
  }
}
