/** Leads a class's draws, sleeps, clocks, console and file names through the hook. Reflection cannot reach them. */
import type { ClassFile } from './class-file.js';
import type { MethodName } from './constant-pool.js';
import { cast, eachLocal, hookMethod, invoke, op, parametersOf } from './instructions.js';

const object = 'Ljava/lang/Object;';
const clock = 'Ljava/time/Clock;';
const calendar = 'Ljava/util/Calendar;';
const string = 'Ljava/lang/String;';

/** Static methods, and the class of the hook that has one of the same name. */
const replaced: Record<string, string> = {
  'java/lang/Math.random': 'Chance',
  'java/lang/StrictMath.random': 'Chance',
  'java/util/Collections.shuffle': 'Chance',
  'java/util/UUID.randomUUID': 'Chance',
  'java/lang/Thread.sleep': 'Sleep',
  'java/lang/System.currentTimeMillis': 'Time',
  'java/lang/System.nanoTime': 'Time',
  'java/lang/System.console': 'Console',
  'java/lang/System.exit': 'Launcher',
};

const seedable = ['java/util/Random', 'java/util/SplittableRandom'];
const unseedable = ['java/util/concurrent/ThreadLocalRandom', 'java/security/SecureRandom'];
const draws = /^(next[A-Z]\w+|ints|longs|doubles)$/;
const takesFileName =
  /^java\/(io\/(File(Reader|Writer|InputStream|OutputStream)?|Print(Writer|Stream)|RandomAccessFile)\.<init>|nio\/file\/(Paths\.get|Path\.of))\(Ljava\/lang\/String;/;

export function redirectStatics({ pool, name: self, superName, methods, fields }: ClassFile): void {
  for (const index of pool.methods()) {
    const { owner, name, descriptor } = pool.method(index);
    // In a subclass of Thread, `sleep` is compiled as a method of that subclass.
    const inherited = owner === self && !methods.some((own) => own.name === name);
    const hook = replaced[`${inherited ? superName : owner}.${name}`];
    // The hook must compile on a JDK that has no RandomGenerator.
    const types = descriptor.replace(/Ljava\/util\/(Random|random\/RandomGenerator);/, object);
    if (hook) pool.replaceMethod(index, hookMethod(`${hook}.${name}${types}`));
  }
  // No object of the real class can be made.
  pool.replaceType('java/io/Console', 'stepgrade/Console');
  for (const member of [...fields, ...methods])
    member.descriptor = member.descriptor.replaceAll('Ljava/io/Console;', 'Lstepgrade/Console;');
}

export function redirectCall({ pool, superName }: ClassFile, instruction: Buffer, spare: number): number[] | undefined {
  const original = [...instruction];
  const hook = (text: string): number[] => invoke(pool, hookMethod(text));
  const generator = (type: string): number[] => [...hook(`Chance.generator(${object})${object}`), ...cast(pool, type)];
  /** Runs `code` on the value that lies under arguments of these types. */
  const under = (types: string[], code: number[]): number[] => [
    ...eachLocal(op.store, types, spare).reverse().flat(),
    ...code,
    ...eachLocal(op.load, types, spare).flat(),
  ];
  const index = instruction.readUInt16BE(1);
  if (original[0] === op.invokeDynamic) {
    // As in random::nextInt.
    const binds = pool.descriptor(index).startsWith('(Ljava/util/Random;)');
    return binds ? [...generator('java/util/Random'), ...original] : undefined;
  }

  const method = pool.method(index);
  const { owner, name, descriptor } = method;
  const call = `${owner}.${name}${descriptor}`;
  const parameters = parametersOf(descriptor);
  const instead = (change: Partial<MethodName>): number[] => invoke(pool, { ...method, ...change }, original[0]);
  const onObject = original[0] === op.invokeVirtual || original[0] === op.invokeInterface;

  if (onObject && draws.test(name)) {
    if ([...seedable, 'java/util/random/RandomGenerator'].includes(owner))
      return [...under(parameters, generator(owner)), ...original];
    const scripted = 'stepgrade/ScriptedRandom';
    if (unseedable.includes(owner))
      return [...under(parameters, hook(`Chance.scripted(${object})L${scripted};`)), ...instead({ owner: scripted })];
  }
  if (seedable.includes(owner) && (name === '<init>' || name === 'setSeed')) {
    if (parameters.length > 0) return [...hook('Chance.seed(J)J'), ...original];
    return [...hook('Chance.freshSeed()J'), ...instead({ descriptor: '(J)V' })];
  }

  if (call === 'java/lang/ProcessHandle.pid()J') return [...original, ...hook('Chance.pid(J)J')];
  if (call === 'java/util/concurrent/TimeUnit.sleep(J)V') return hook(`Sleep.sleep(L${owner};J)V`);
  if (call === 'java/util/Date.<init>()V')
    return [...hook('Time.currentTimeMillis()J'), ...instead({ descriptor: '(J)V' })];
  if (owner.startsWith('java/time/') && name === 'now' && parameters[0] !== clock)
    return [...hook(`Time.clock(${parameters.join('')})${clock}`), ...instead({ descriptor: `(${clock})L${owner};` })];
  if (call.startsWith('java/time/Clock.system')) return [...original, ...hook(`Time.inZoneOf(${clock})${clock}`)];
  if (/^java\/util\/(Gregorian)?Calendar\.getInstance\(/.test(call))
    return [...original, op.dup, ...hook(`Time.set(${calendar})V`)];
  // After `new`, the object is left on the stack. After `super(…)` it is not.
  if (/^java\/util\/GregorianCalendar\.<init>\([^I]/.test(call) && superName !== owner)
    return [...original, op.dup, ...hook(`Time.set(${calendar})V`)];

  if (takesFileName.test(call))
    return [...under(parameters.slice(1), hook(`FileNames.asOnWindows(${string})${string}`)), ...original];
  return undefined;
}
