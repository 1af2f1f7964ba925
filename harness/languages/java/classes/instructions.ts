/** The few instructions that are read or written here (JVM specification, chapter 6). */
import { type ConstantPool, type MethodName, u2 } from './constant-pool.js';

export const op = {
  nop: 0x00,
  pushShort: 0x11,
  pushConstant: 0x13,
  load: 0x15,
  storeInArray: 0x53,
  store: 0x36,
  pop: 0x57,
  dup: 0x59,
  dupTwo: 0x5c,
  increment: 0x84,
  ifZero: 0x99,
  goto: 0xa7,
  tableSwitch: 0xaa,
  lookupSwitch: 0xab,
  returnValue: 0xac,
  returnNothing: 0xb1,
  getStatic: 0xb2,
  putStatic: 0xb3,
  getField: 0xb4,
  putField: 0xb5,
  invokeVirtual: 0xb6,
  invokeSpecial: 0xb7,
  invokeStatic: 0xb8,
  invokeInterface: 0xb9,
  invokeDynamic: 0xba,
  new: 0xbb,
  newArray: 0xbd,
  throw: 0xbf,
  cast: 0xc0,
  wide: 0xc4,
};

export const within = (code: number, low: number, high: number): boolean => code >= low && code <= high;
export const isCall = (code: number): boolean => within(code, op.invokeVirtual, op.invokeDynamic);
export const isShortJump = (code: number): boolean => within(code, 0x99, 0xa8) || within(code, 0xc6, 0xc7);

/** For a switch or a long jump: how far into the instruction each of its four-byte distances lies. */
export function longJumps(code: Buffer, at: number): number[] {
  const opcode = code.readUInt8(at);
  const table = 4 - (at % 4);
  const number = (index: number): number => code.readInt32BE(at + table + 4 * index);
  const entries = (length: number, step: number): number[] => [
    table,
    ...Array.from({ length }, (_, index) => table + 12 + step * index),
  ];
  if (opcode === op.tableSwitch) return entries(number(2) - number(1) + 1, 4);
  if (opcode === op.lookupSwitch) return entries(number(1), 8);
  return within(opcode, 0xc8, 0xc9) ? [1] : [];
}

export function instructionLength(code: Buffer, at: number): number {
  const opcode = code.readUInt8(at);
  const lastJump = longJumps(code, at).at(-1);
  if (lastJump !== undefined) return lastJump + (opcode === op.lookupSwitch && lastJump <= 4 ? 8 : 4);
  if (opcode === op.wide) return code[at + 1] === 0x84 ? 6 : 4;
  if (opcode === op.invokeInterface || opcode === op.invokeDynamic) return 5;
  if (opcode === 0xc5) return 4;
  if ([0x11, 0x13, 0x14, 0x84, 0xbb, 0xbd, 0xc0, 0xc1].includes(opcode)) return 3;
  if (isShortJump(opcode) || within(opcode, 0xb2, 0xb8)) return 3;
  return [0x10, 0x12, 0xa9, 0xbc].includes(opcode) || within(opcode, 0x15, 0x19) || within(opcode, 0x36, 0x3a) ? 2 : 1;
}

export const parametersOf = (descriptor: string): string[] =>
  descriptor.slice(1, descriptor.indexOf(')')).match(/\[*(L[^;]+;|.)/g) ?? [];
export const resultOf = (descriptor: string): string => descriptor.slice(descriptor.indexOf(')') + 1);

/** Loads, stores and returns each come in five kinds, in this order: int, long, float, double, object. */
export const kindOf = (type: string): number => (type.length > 1 ? 4 : 1 + 'JFD'.indexOf(type));

/** An instruction for each of these values, which lie in the local variables from `first` on. */
export function eachLocal(opcode: number, types: string[], first: number): number[][] {
  let slot = first;
  return types.map((type) => {
    const instruction = [op.wide, opcode + kindOf(type), ...u2(slot)];
    slot += type === 'J' || type === 'D' ? 2 : 1;
    return instruction;
  });
}

export const invoke = (pool: ConstantPool, method: MethodName, opcode = op.invokeStatic): number[] => [
  opcode,
  ...u2(pool.addMethod(method)),
];
export const cast = (pool: ConstantPool, type: string): number[] => [op.cast, ...u2(pool.addType(type))];

/** A static method of the hook, from a text such as `Time.nanoTime()J`. */
export function hookMethod(text: string): MethodName {
  const [dot, bracket] = [text.indexOf('.'), text.indexOf('(')];
  const owner = `stepgrade/${text.slice(0, dot)}`;
  return { owner, name: text.slice(dot + 1, bracket), descriptor: text.slice(bracket) };
}
