import { pathToFileURL } from 'node:url';
import type { Io, Reference } from '../../reference/seam.js';
import type { Job } from '../run/job.js';
import { Recorder } from '../run/recorder.js';
import type { Ending, Player, Recording, Runner } from '../run/recording.js';
import type { Value } from '../run/value.js';
import { codeOf, messageOf, UsageError } from '../support/errors.js';
import { seeded } from '../support/random.js';

type Holder = Record<string, unknown>;
type Callable = (...args: unknown[]) => unknown;

/** Runs a reference module in this process, with its files in memory. */
export async function openModule(path: string): Promise<Runner> {
  const loaded = await import(pathToFileURL(path).href).catch((error: unknown) => {
    throw new UsageError(`The reference ${path} does not load: ${messageOf(error)}`);
  });
  if (typeof loaded.default !== 'function')
    throw new UsageError(`${path} must export a function as its default. See docs/library.md.`);
  return moduleRunner(loaded.default);
}

function moduleRunner(reference: Reference): Runner {
  return { run: (job, player) => run(reference, job, player), close: async () => {} };
}

async function run(reference: Reference, job: Job, player: Player): Promise<Recording> {
  const recorder = new Recorder(player);
  const { recording } = recorder;
  const random = seeded('draws');
  recording.ending = await new Promise<Ending>((end, reject) => {
    const io: Io = {
      print: (text) => recorder.print(text),
      ask(prompt = '') {
        recorder.print(prompt);
        // With no line to give, the reference is simply never woken.
        return new Promise((answer) => {
          recorder.read().then((line) => (line === undefined ? end({ kind: 'waiting' }) : answer(line)), reject);
        });
      },
      draw(count) {
        const draw = job.draws[recording.draws.length];
        recorder.drew({ range: count });
        return draw ? Math.floor(((draw.index + 0.5) / draw.count) * count) : random(count);
      },
      readFile(path) {
        const data = recording.files[path] ?? job.files[path];
        if (!data) throw Object.assign(new Error(`There is no file ${path}.`), { code: 'ENOENT' });
        return data.toString();
      },
      writeFile(path, text) {
        recording.files[path] = Buffer.from(text);
      },
    };
    execute(() => reference(io) as unknown as Holder, job, recording).then(end, (error: unknown) =>
      end({ kind: 'crash', error: codeOf(error) ?? 'Error', message: messageOf(error), frames: [] }),
    );
  });
  return recording;
}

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
  for (let round = 0; round < job.repeat; round++) {
    let value: unknown;
    for (const statement of job.call) {
      if ('callee' in statement) {
        const callee = read(statement.callee);
        if (typeof callee !== 'function')
          return { kind: 'missing', name: statement.callee, defined: Object.keys(program).map((name) => ({ name })) };
        value = await callee.apply(
          locate(statement.callee)[0],
          statement.args.map((arg) => ('name' in arg ? read(arg.name) : fromValue(arg.value))),
        );
      } else value = fromValue(statement.value);
      if (statement.target) own[statement.target] = value;
    }
    recording.returned.push(toValue(value));
  }
  for (const name of job.inspect) if (read(name) !== undefined) recording.inspected[name] = toValue(read(name));
  return { kind: 'returned' };
}

function fromValue(value: Value): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(fromValue);
  if ('$map' in value) return new Map(value.$map.map(([key, item]) => [fromValue(key), fromValue(item)]));
  if ('$tuple' in value) return { $tuple: value.$tuple.map(fromValue) };
  return '$float' in value ? Number(value.$float) : value;
}

function toValue(value: unknown): Value {
  if (typeof value !== 'object' || value === null) return (value ?? null) as Value;
  if (Array.isArray(value)) return value.map(toValue);
  if (value instanceof Map) return { $map: [...value].map(([key, item]) => [toValue(key), toValue(item)]) };
  if ('$tuple' in value) return { $tuple: toValue(value.$tuple) as Value[] };
  return '$float' in value || '$other' in value ? (value as Value) : { $other: 'object', text: 'an object' };
}
