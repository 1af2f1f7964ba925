/** A method's code, read: its instructions with their lines, and its variables. */
import { access, type ClassFile, type Member, Reader } from './class-file.js';
import { u2 } from './constant-pool.js';
import {
  hookMethod,
  instructionLength,
  invoke,
  isShortJump,
  kindOf,
  longJumps,
  op,
  parametersOf,
  resultOf,
  within,
} from './instructions.js';
import { type Frame, readFrames } from './stack-map.js';

export interface Instruction {
  at: number;
  opcode: number;
  line: number;
  /** The compiler marks it as the first of some of its line's code. */
  startsLine: boolean;
  /** No value waits on the stack, as at the start of a statement. */
  isClear: boolean;
  targets: number[];
  /** The local variable that it reads or writes. */
  slot?: number | undefined;
  /** The field or the method that it uses, with the number of that constant. */
  member?: { index: number; owner: string; name: string; descriptor: string };
}

/** A local variable or a field. `load` puts its value on the stack. */
export interface Variable {
  name: string;
  descriptor: string;
  load: number[];
}

export interface Listing {
  size: number;
  instructions: Instruction[];
  frames: Frame[];
  /** Where each `catch` begins, and each `finally` that an exception runs. */
  handlers: { at: number; isCatch: boolean }[];
  locals: (Variable & { slot: number; from: number; to: number })[];
}

/** By opcode: 4 more than the slots that it adds to the stack, apart from those that a descriptor tells of. */
const growths = [
  '4555555556655566555565656555556666555566665555343433333232333332',
  '2223333222233331010111132555666432323232323232323232444433333332',
  '3232454533445534344413311333333222222224543332323444333343454443',
  '4433453345',
].join('');
const newArrays = 0xc5;

const slotsOf = (type: string): number => (type === 'V' ? 0 : type === 'J' || type === 'D' ? 2 : 1);

function growthOf({ opcode, member }: Instruction, operand: number): number {
  const growth = Number(growths[opcode]) - 4 - (opcode === newArrays ? operand : 0);
  if (!member) return growth;
  const { descriptor } = member;
  if (opcode < op.invokeVirtual)
    return growth + slotsOf(descriptor) * (opcode === op.getStatic || opcode === op.getField ? 1 : -1);
  return parametersOf(descriptor).reduce((sum, type) => sum - slotsOf(type), growth + slotsOf(resultOf(descriptor)));
}

function slotOf(opcode: number, operand: () => number): number | undefined {
  for (const first of [op.load, op.store]) {
    if (within(opcode, first, first + 4)) return operand();
    // Each kind has a short form for each of the first four.
    if (within(opcode, first + 5, first + 24)) return (opcode - first - 5) % 4;
  }
  return opcode === op.increment ? operand() : undefined;
}

export function listingOf({ pool }: ClassFile, method: Member): Listing | undefined {
  const attribute = method.attributes.find(({ name }) => name === 'Code');
  if (!attribute) return undefined;
  const reader = new Reader(attribute.data, 4);
  const code = reader.bytes(reader.u4());
  const handlers = reader.list(() => ({ at: reader.bytes(6).readUInt16BE(4), isCatch: reader.u2() > 0 }));
  const tables = reader.attributes(pool);
  const rows = <T>(table: string, row: (reader: Reader) => T): T[] =>
    tables
      .filter(({ name }) => name === table)
      .map(({ data }) => new Reader(data))
      .flatMap((own) => own.list(() => row(own)));
  const lines = new Map(rows('LineNumberTable', (row) => [row.u2(), row.u2()]));
  const locals = rows('LocalVariableTable', (row) => {
    const [from, length, name, descriptor, slot] = [
      row.u2(),
      row.u2(),
      pool.text(row.u2()),
      pool.text(row.u2()),
      row.u2(),
    ];
    return { name, descriptor, load: loadOf(slot, descriptor), slot, from, to: from + length };
  });
  const frames = readFrames(tables);
  const depths = new Map(
    frames.map(({ at, stack }) => [at, stack.length + stack.filter(([tag]) => tag === 3 || tag === 4).length]),
  );

  const instructions: Instruction[] = [];
  let [line, depth] = [0, 0];
  for (let at = 0; at < code.length; at += instructionLength(code, at)) {
    const isWide = code[at] === op.wide;
    const opcode = code.readUInt8(at + Number(isWide));
    const distances = isShortJump(opcode)
      ? [code.readInt16BE(at + 1)]
      : longJumps(code, at).map((part) => code.readInt32BE(at + part));
    [line, depth] = [lines.get(at) ?? line, depths.get(at) ?? depth];
    const instruction: Instruction = {
      ...{ at, opcode, line, startsLine: lines.has(at), isClear: depth === 0 },
      targets: distances.map((distance) => at + distance),
      slot: slotOf(opcode, () => (isWide ? code.readUInt16BE(at + 2) : code.readUInt8(at + 1))),
    };
    if (within(opcode, op.getStatic, op.invokeDynamic)) {
      const index = code.readUInt16BE(at + 1);
      const dynamic = { owner: '', name: '', descriptor: pool.descriptor(index) };
      instruction.member = { index, ...(opcode === op.invokeDynamic ? dynamic : pool.method(index)) };
    }
    instructions.push(instruction);
    depth += growthOf(instruction, code[at + 3] ?? 0);
  }
  return { size: code.length, instructions, frames, handlers, locals: locals.sort((a, b) => a.slot - b.slot) };
}

export const loadOf = (slot: number, descriptor: string): number[] =>
  slot > 255 ? [op.wide, op.load + kindOf(descriptor), ...u2(slot)] : [op.load + kindOf(descriptor), slot];

/**
 * The field that it uses, if that is the class's own: reading another's could start that class too early.
 * One that is not static is taken from `self`, if there is that.
 */
export function fieldOf(file: ClassFile, { opcode, member }: Instruction, self?: Variable): Variable | undefined {
  if (member?.owner !== file.name || opcode > op.putField) return undefined;
  if (!file.fields.some(({ name, flags }) => name === member.name && !(flags & access.synthetic))) return undefined;
  if (opcode <= op.putStatic) return { ...member, load: [op.getStatic, ...u2(member.index)] };
  return self && { ...member, load: [...self.load, op.getField, ...u2(member.index)] };
}

/** Hands the value on top of the stack to hook/Shown.java. */
export function showTop({ pool }: ClassFile, descriptor: string): number[] {
  const type = descriptor.length > 1 ? 'Ljava/lang/Object;' : 'BS'.includes(descriptor) ? 'I' : descriptor;
  return invoke(pool, hookMethod(`Shown.add(${type})V`));
}

export const showAll = (file: ClassFile, variables: Variable[]): number[] =>
  variables.flatMap(({ load, descriptor }) => [...load, ...showTop(file, descriptor)]);

/** Calls a method of the hook with a text. In a class file, a text with a character beyond ASCII has a form of its own. */
export function tellHook({ pool }: ClassFile, method: string, facts: unknown): number[] {
  const text = JSON.stringify(facts).replace(
    /[^ -~]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return [op.pushConstant, ...u2(pool.addString(text)), ...invoke(pool, hookMethod(`${method}(Ljava/lang/String;)V`))];
}

/** The source of one of the student's classes. */
export interface ClassSource {
  path: string;
  lines: string[];
}
