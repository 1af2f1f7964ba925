/**
 * Has each loop that may not end show its variables to hook/Loops.java, now and then. What that knows of a loop is
 * forgotten whenever the loop is entered, or does something that those variables may not show.
 */
import { access, type ClassFile, type Member } from './class-file.js';
import { type Edits, editCode } from './code.js';
import { hookMethod, invoke, isCall, kindOf, op, parametersOf, within } from './instructions.js';
import {
  type ClassSource,
  fieldOf,
  type Instruction,
  type Listing,
  listingOf,
  loadOf,
  showAll,
  tellHook,
  type Variable,
} from './listing.js';
import { variablesAt } from './stack-map.js';

/** The JVM never compiles a method of more than 8,000 bytes. */
const mostBytes = 7000;

/** Methods that change nothing but their own object, and with plain arguments call nothing of the program's. */
const plainMethods =
  /^java\/(lang\/(String|StringBuilder|Math|Integer|Long|Double|Character|Boolean)\.(?!random|getInteger|getLong|getBoolean)\S+|io\/PrintStream\.print(ln)?|util\/(Array|Linked)?List\.(size|get|isEmpty))$/;

function isSeen(file: ClassFile, instruction: Instruction): boolean {
  const { opcode, member } = instruction;
  if (!member) return true;
  const { owner, name, descriptor } = member;
  if (opcode <= op.putStatic)
    return `${owner}.${name}` === 'java/lang/System.out' || Boolean(fieldOf(file, instruction));
  if (opcode <= op.putField) return !owner.startsWith('java');
  const takesPlain = parametersOf(descriptor).every((type) => /^(\[?\w|Ljava\/lang\/String;)$/.test(type));
  return plainMethods.test(`${owner}.${name}`) && (takesPlain || name === 'equals');
}

/** The instructions of each loop, from its head to the last jump back. A counting loop is left at full speed. */
function loopsIn({ instructions }: Listing): Instruction[][] {
  const ends = new Map<number, number[]>();
  for (const [index, { at, targets }] of instructions.entries())
    for (const head of targets) if (head <= at) ends.set(head, [...(ends.get(head) ?? []), index]);
  return [...ends].flatMap(([head, jumps]) => {
    const loop = instructions.slice(
      instructions.findIndex(({ at }) => at === head),
      Math.max(...jumps) + 1,
    );
    const counts = jumps.length === 1 && loop.at(-2)?.opcode === op.increment;
    return counts ? [] : [loop];
  });
}

/** The instructions of the tests that leave the loop or, if it is left by `break` or `return`, of all its tests. */
function testsIn(loop: Instruction[]): Instruction[] {
  const [head, end] = [loop[0]?.at ?? 0, loop.at(-1)?.at ?? 0];
  const tests = loop.filter(({ opcode, targets }) => targets.length > 0 && opcode !== op.goto);
  const leaving = tests.filter(({ at, targets: [target = 0] }) => at === end || !within(target, head, end));
  return (leaving.length > 0 ? leaving : tests).flatMap((test) => {
    const upTo = loop.slice(0, loop.indexOf(test));
    return upTo.slice(upTo.findLastIndex(({ isClear }) => isClear));
  });
}

/** `do` and `while (true)` have no code of their own, so they may stand before the line of the loop's head. */
function loopLine(lines: string[], head: number): number {
  const code = lines.slice(0, head).map((text) => text.replace(/"(\\.|[^"\\])*"|\/\/.*|^\s*\/?\*.*/g, ''));
  return code.findLastIndex((text) => /\b(while|for|do)\b/.test(text)) + 1 || head;
}

function probeOf(file: ClassFile, method: Member, listing: Listing, loop: Instruction[], { path, lines }: ClassSource) {
  const [head] = loop as [Instruction];
  const frames = listing.frames.filter(({ at }) => at <= head.at);
  if (frames.at(-1)?.at !== head.at || !head.isClear || method.name === '<init>') return undefined;
  // The verifier's own table says which variables can be read here. Any other is written before it is read.
  const receiver = method.flags & access.static ? [] : ['L;'];
  const types = variablesAt(frames, [...receiver, ...parametersOf(method.descriptor)]);
  const variableOf = (instruction: Instruction): Variable | undefined => {
    const { slot = -1 } = instruction;
    const type = types.get(slot)?.replace('L', 'Ljava/lang/Object;');
    if (!type) return fieldOf(file, instruction);
    const named = listing.locals.find((local) => local.slot === slot && within(head.at, local.from, local.to - 1));
    const descriptor = named && kindOf(named.descriptor) === kindOf(type) ? named.descriptor : type;
    return { name: named?.name ?? '', descriptor, load: loadOf(slot, type) };
  };
  const variablesIn = (some: Instruction[]): Variable[] => [
    ...new Map(some.flatMap((item) => variableOf(item) ?? []).map((item) => [item.load.join(), item])).values(),
  ];
  const variables = variablesIn(loop);
  const deciding = variablesIn(testsIn(loop)).map(({ name }) => name);
  const line = loopLine(lines, head.line);
  const names = variables.map(({ name, descriptor }) => [name, descriptor]);
  const facts = { names, deciding, file: path, line, id: `${file.name}.${method.name}${method.descriptor}${head.at}` };
  return {
    enters: tellHook(file, 'Loops.enters', facts),
    test: invoke(file.pool, hookMethod('Loops.isDue()Z')),
    body: [...showAll(file, variables), ...tellHook(file, 'Loops.look', facts)],
  };
}

export function watchLoops(file: ClassFile, source: ClassSource): void {
  for (const method of file.methods) {
    const listing = listingOf(file, method);
    if (!listing) continue;
    const loops: NonNullable<Edits['loops']> = new Map();
    const unseen = new Set<number>();
    const before = new Map<number, number[]>();
    const forget = (): number[] => invoke(file.pool, hookMethod('Loops.forget()V'));
    let { size } = listing;
    for (const loop of loopsIn(listing)) {
      const handlers = listing.handlers.filter((handler) => loop.some(({ at }) => at === handler.at));
      const probe = handlers.every(({ isCatch }) => isCatch) && probeOf(file, method, listing, loop, source);
      if (!probe) continue;
      loops.set((loop[0] as Instruction).at, probe);
      // A call is forgotten when it is over, by return or by throw, since it may have run this very loop.
      for (const { at, opcode } of loop.filter((instruction) => !isSeen(file, instruction))) {
        if (isCall(opcode)) unseen.add(at);
        else before.set(at, forget());
      }
      for (const { at } of handlers) before.set(at, forget());
      size += 20 + probe.body.length;
    }
    if (loops.size === 0 || size + 4 * (before.size + unseen.size) > mostBytes) continue;
    const call: Edits['call'] = (instruction, _, at) => (unseen.has(at) ? [...instruction, ...forget()] : undefined);
    editCode(method, file.pool, { loops, before, call });
  }
}
