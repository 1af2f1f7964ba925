/** Reads and writes a class file (JVM specification, chapter 4). */
import { ConstantPool, u2 } from './constant-pool.js';

export const access = { static: 0x8, final: 0x10, interface: 0x200, synthetic: 0x1000 };

export interface Attribute {
  name: string;
  data: Buffer;
}

export interface Member {
  flags: number;
  name: string;
  descriptor: string;
  attributes: Attribute[];
}

export class Reader {
  constructor(
    private readonly data: Buffer,
    private at = 0,
  ) {}

  bytes(length: number): Buffer {
    this.at += length;
    return this.data.subarray(this.at - length, this.at);
  }

  u1 = (): number => this.bytes(1).readUInt8();
  u2 = (): number => this.bytes(2).readUInt16BE();
  u4 = (): number => this.bytes(4).readUInt32BE();
  /** A count, and then that many items. */
  list = <T>(item: () => T): T[] => Array.from({ length: this.u2() }, item);
  attributes = (pool: ConstantPool): Attribute[] =>
    this.list(() => ({ name: pool.text(this.u2()), data: this.bytes(this.u4()) }));
}

export const u4 = (value: number): number[] => [...u2(value >>> 16), ...u2(value & 0xffff)];
export const listBytes = (items: Uint8Array[]): Buffer => Buffer.concat([Buffer.from(u2(items.length)), ...items]);
export const attributeBytes = (attributes: Attribute[], pool: ConstantPool): Buffer =>
  listBytes(
    attributes.map(({ name, data }) =>
      Buffer.concat([Buffer.from([...u2(pool.addText(name)), ...u4(data.length)]), data]),
    ),
  );

export class ClassFile {
  readonly pool: ConstantPool;
  /** With slashes between its packages. */
  readonly name: string;
  readonly superName: string;
  readonly isInterface: boolean;
  readonly fields: Member[];
  readonly methods: Member[];
  /** The name of its source file, without the folder. */
  readonly source: string | undefined;
  private readonly header: number[];
  private readonly attributes: Attribute[];

  /** Throws if the bytes are not a class. */
  constructor(private readonly data: Buffer) {
    const pool = new ConstantPool(data);
    const reader = new Reader(data, pool.end);
    const member = (): Member => ({
      flags: reader.u2(),
      name: pool.text(reader.u2()),
      descriptor: pool.text(reader.u2()),
      attributes: reader.attributes(pool),
    });
    const [flags, self, parent, interfaces] = [reader.u2(), reader.u2(), reader.u2(), reader.list(reader.u2)];
    this.pool = pool;
    this.header = [flags, self, parent, interfaces.length, ...interfaces];
    this.name = pool.type(self);
    this.superName = pool.type(parent);
    this.isInterface = (flags & access.interface) !== 0;
    this.fields = reader.list(member);
    this.methods = reader.list(member);
    this.attributes = reader.attributes(pool);
    const source = this.attributes.find(({ name }) => name === 'SourceFile');
    this.source = source && pool.text(source.data.readUInt16BE());
  }

  bytes(): Buffer {
    const { pool } = this;
    const member = ({ flags, name, descriptor, attributes }: Member): Buffer =>
      Buffer.concat([
        Buffer.from([flags, pool.addText(name), pool.addText(descriptor)].flatMap(u2)),
        attributeBytes(attributes, pool),
      ]);
    // Writing these adds to the pool, which comes before them.
    const body = [
      Buffer.from(this.header.flatMap(u2)),
      listBytes(this.fields.map(member)),
      listBytes(this.methods.map(member)),
      attributeBytes(this.attributes, pool),
    ];
    return Buffer.concat([this.data.subarray(0, 8), pool.bytes(), ...body]);
  }
}
