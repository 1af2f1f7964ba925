/** Jobs that differ only in their literals have one shape, and are run by one compiled function (see hook/calls.c). */
import type { Argument, Job, Statement } from '../../../core/model/job.js';
import type { Value } from '../../../core/model/value.js';

export interface Shape {
  /** Each literal is replaced by a sample of its kind. */
  call: Statement[] | undefined;
  variables: string[];
  inspect: string[];
  /** What its jobs have in common: with the kinds of their literals, and without. */
  forms: string[];
}

/** The samples of an int, a long long and a double. Each can hold those before it. */
const numbers: Value[] = [0, 1, 0.5];

function sampleOf(value: Value): Value {
  if (typeof value === 'number') return !Number.isInteger(value) ? 0.5 : Math.abs(value) < 2 ** 31 ? 0 : 1;
  if (typeof value !== 'object') return typeof value === 'string' ? '' : true;
  if (value === null) return null;
  if (!Array.isArray(value)) return '$float' in value ? 0.5 : '$int' in value ? 1 : { $map: [] };
  const width = (sample: Value): number =>
    Array.isArray(sample) ? (sample.length > 0 ? width(sample[0] as Value) : -2) : numbers.indexOf(sample);
  return value
    .map(sampleOf)
    .sort((a, b) => width(b) - width(a))
    .slice(0, 1);
}

/** The C++ type that such a literal would be given by hand. */
export function naturalType(sample: Value): string {
  if (Array.isArray(sample)) return `std::vector<${naturalType(sample[0] ?? 0)}>`;
  const scalars: Record<string, string> = { string: 'std::string', boolean: 'bool' };
  return ['int', 'long long', 'double'][numbers.indexOf(sample)] ?? scalars[typeof sample] ?? 'stepgrade::absent';
}

function formsOf({ call, variables }: Job): string[] {
  return [sampleOf, () => null].map((kindOf) => {
    const operand = (argument: Argument): unknown => ('name' in argument ? argument.name : [kindOf(argument.value)]);
    const expression = (item: Statement): unknown =>
      'callee' in item ? { [item.callee]: item.args.map(operand) } : operand(item);
    return JSON.stringify([
      call?.map((item) => [item.target, item.check, expression(item)]),
      Object.keys(variables).sort(),
    ]);
  });
}

export function shapesOf(jobs: Job[]): Shape[] {
  const shapes = new Map<string | undefined, Shape>();
  for (const job of jobs) {
    const erase = <T extends object>(item: T): T =>
      'value' in item ? { ...item, value: sampleOf(item.value as Value) } : item;
    const call = job.call?.map((item) => ('args' in item ? { ...item, args: item.args.map(erase) } : erase(item)));
    const forms = formsOf(job);
    const targets = (call ?? []).flatMap(({ target }) => target ?? []);
    const inspect = new Set([...(shapes.get(forms[0])?.inspect ?? targets), ...job.inspect]);
    shapes.set(forms[0], { call, variables: Object.keys(job.variables).sort(), inspect: [...inspect], forms });
  }
  return [...shapes.values()];
}

/** The index of the job's shape. A generated job's literals may be of other kinds than those of its sample. */
export function shapeOf(job: Job, shapes: Shape[]): number | undefined {
  const fitting = formsOf(job).map((form, level) =>
    shapes.findIndex(
      ({ forms, inspect }) => forms[level] === form && job.inspect.every((name) => inspect.includes(name)),
    ),
  );
  return fitting.find((index) => index >= 0);
}
