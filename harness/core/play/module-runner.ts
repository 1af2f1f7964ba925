import type { Io, Reference } from '../../../reference/seam.js';
import { floatOf, same } from '../compare/values.js';
import { bytesOf, textOf } from '../model/file.js';
import type { Argument, Job } from '../model/job.js';
import type { Ending, Key, Player, Recording, Runner, Thrown } from '../model/recording.js';
import type { Value } from '../model/value.js';
import { codeOf, messageOf } from '../support/errors.js';
import { seeded } from '../support/random.js';
import { Recorder } from './recorder.js';

type Holder = Record<string, unknown>;
type Callable = (...args: unknown[]) => unknown;

/** Runs a reference module in this process, with its files in memory. */
export function moduleRunner(reference: Reference): Runner {
  return { run: (job, player) => run(reference, job, player), close: async () => {} };
}

async function run(reference: Reference, job: Job, player: Player): Promise<Recording> {
  const recorder = new Recorder(player, job.piped);
  const { recording } = recorder;
  const random = seeded('draws');
  let hasEnded = false;
  recording.ending = await new Promise<Ending>((end, reject) => {
    const io: Io = {
      print: (text) => recorder.print(text),
      printError(text) {
        recording.stderr += text;
      },
      now: () => new Date(job.now ?? Date.now()),
      ask(prompt = '') {
        recorder.print(prompt);
        // With no line to give, the reference is simply never woken.
        return new Promise((answer, refuse) => {
          if (hasEnded) return refuse(keyError({ end: true }));
          recorder.read().then((input) => {
            hasEnded = input !== undefined && 'end' in input;
            if (!input) end({ kind: 'waiting' });
            else if ('line' in input) answer(input.line);
            else refuse(keyError(input));
          }, reject);
        });
      },
      draw(count) {
        const draw = job.draws[recording.draws.length];
        recorder.drew({ range: count });
        return draw ? Math.floor(((draw.index + 0.5) / draw.count) * count) : random(count);
      },
      readFile(path) {
        const data = recording.files[path] ?? job.files[path];
        if (!data) throw Object.assign(new Error(`There is no file ${path}.`), { code: 'ENOENT', path });
        return textOf(data);
      },
      writeFile(path, text) {
        recording.files[path] = bytesOf(text);
      },
    };
    execute(() => reference(io) as unknown as Holder, job, recording).then(end, (error: unknown) =>
      end({ kind: 'crash', ...thrownOf(error) }),
    );
  });
  return recording;
}

const keyError = (key: Key): Error =>
  Object.assign(new Error('No line was typed.'), { code: 'end' in key ? 'EOF' : 'INTERRUPT' });

function thrownOf(error: unknown): Thrown {
  const { name = 'Error', path } = (error ?? {}) as { name?: string; path?: string };
  return { error: codeOf(error) ?? name, bases: ['Error', 'Exception'], message: path ?? messageOf(error), frames: [] };
}

const builtIns: Holder = {
  str: String,
  len: (value: { length?: number; size?: number }) => value.length ?? value.size,
  '==': (a: unknown, b: unknown) => same(toValue(a), toValue(b)),
};

async function execute(create: () => Holder, job: Job, recording: Recording): Promise<Ending> {
  const program = create();
  const own: Holder = {};
  const locate = (dotted: string): [Holder | undefined, string] => {
    const parts = dotted.split('.');
    const start = Object.hasOwn(own, parts[0] as string) ? own : program;
    const name = parts.pop() as string;
    return [parts.reduce<Holder | undefined>((holder, part) => holder?.[part] as Holder, start), name];
  };
  const read = (dotted: string): unknown => {
    const [holder, name] = locate(dotted);
    return holder?.[name];
  };
  const write = (dotted: string, value: unknown): void => {
    const [holder, name] = locate(dotted);
    if (holder) holder[name] = value;
  };
  for (const [name, value] of Object.entries(job.variables)) write(name, fromValue(value));
  for (const name of job.count) {
    const counted = read(name) as Callable;
    write(name, function (this: unknown, ...args: unknown[]) {
      recording.calls[name] = (recording.calls[name] ?? 0) + 1;
      return counted.apply(this, args);
    });
  }
  if (!job.call) {
    const status = await (program.main as Callable)([...job.args]);
    return { kind: 'exited', status: typeof status === 'number' ? status : 0 };
  }
  const given = (argument: Argument): unknown => ('name' in argument ? read(argument.name) : fromValue(argument.value));
  const inspect = (names: string[]): Record<string, Value> =>
    Object.fromEntries(names.flatMap((name) => (read(name) === undefined ? [] : [[name, toValue(read(name))]])));
  for (let round = 0; round < job.repeat; round++) {
    let value: unknown;
    for (const statement of job.call) {
      const { target, check } = statement;
      const callee = 'callee' in statement && (read(statement.callee) ?? builtIns[statement.callee]);
      if ('callee' in statement && typeof callee !== 'function')
        return { kind: 'missing', name: statement.callee, defined: Object.keys(program).map((name) => ({ name })) };
      try {
        if ('callee' in statement) {
          const named = statement.named && Object.entries(statement.named).map(([name, arg]) => [name, given(arg)]);
          const args = [...statement.args.map(given), ...(named ? [Object.fromEntries(named)] : [])];
          value = await (callee as Callable).apply(locate(statement.callee)[0], args);
        } else value = given(statement);
        if (target?.includes('.')) write(target, value);
        else if (target) own[target] = value;
        if (check) recording.checks.push({ value: toValue(value), inspected: inspect(check.inspect) });
      } catch (error) {
        if (!check) throw error;
        recording.checks.push({ raised: thrownOf(error), inspected: inspect(check.inspect) });
      }
    }
    recording.returned.push(toValue(value));
  }
  recording.inspected = inspect(job.inspect);
  return { kind: 'returned' };
}

function fromValue(value: Value): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(fromValue);
  if ('$map' in value) return new Map(value.$map.map(([key, item]) => [fromValue(key), fromValue(item)]));
  if ('$set' in value) return new Set(value.$set.map(fromValue));
  if ('$tuple' in value) return { $tuple: value.$tuple.map(fromValue) };
  if ('$object' in value)
    return Object.fromEntries(Object.entries(value.fields).map(([name, item]) => [name, fromValue(item)]));
  return '$int' in value ? BigInt(value.$int) : '$float' in value ? floatOf(value) : value;
}

function toValue(value: unknown): Value {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : { $int: String(value) };
  if (typeof value === 'number' && !Number.isFinite(value))
    return { $float: String(value).replace('Infinity', 'inf').toLowerCase() };
  if (typeof value === 'function') return { $other: 'function', text: 'a function' };
  if (typeof value !== 'object' || value === null) return (value ?? null) as Value;
  if (Array.isArray(value)) return value.map(toValue);
  if (value instanceof Map) return { $map: [...value].map(([key, item]) => [toValue(key), toValue(item)]) };
  if (value instanceof Set) return { $set: [...value].map(toValue) };
  if ('$tuple' in value) return { $tuple: toValue(value.$tuple) as Value[] };
  return ['$float', '$object', '$other'].some((key) => key in value)
    ? (value as Value)
    : { $other: 'object', text: 'an object' };
}
