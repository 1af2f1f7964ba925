/** What a new case expects: of what the reference does, only the kinds of thing that the examples ask for. */
import { mostNoise, numberIn } from '../../core/compare/values.js';
import { typeOf } from '../../core/feedback/wording.js';
import type { Script, Stage } from '../../core/model/assignment.js';
import { textOf } from '../../core/model/file.js';
import type { Recording } from '../../core/model/recording.js';
import { type Expected, incomparable, partsOf, type Value } from '../../core/model/value.js';
import { jobFor } from '../../core/play/play.js';
import { mapValues } from '../../core/spec/records.js';
import { isPlainText } from '../record/keys.js';
import type { Example } from './examples.js';
import type { ExpectedTurns } from './expected-turns.js';
import { hasLongFraction } from './rounding.js';

const words = { null: 'nothing', true: 'true', false: 'false' };

const tolerancesIn = (value: Expected): number[] =>
  typeof value === 'object' && value !== null && '$near' in value
    ? [value.within]
    : partsOf(value).flatMap(tolerancesIn);

/** The value, with the tolerance that the examples give in its place. A whole number where they have floats may be either. */
function loosened(value: Value, examples: Expected[]): Expected {
  const tolerances = examples.flatMap(tolerancesIn);
  const within = Math.max(0, ...tolerances);
  const areFloats = examples.length > 0 && examples.every((example) => typeof numberIn(example) === 'number');
  if (typeof value === 'number' && Number.isInteger(value) && areFloats) return { $near: value, within };
  const loosen = (part: Value): Expected => {
    const number = numberIn(part);
    if (number !== undefined)
      return typeof number === 'number' || part === value ? { $near: Number(number), within } : part;
    if (typeof part !== 'object' || part === null) return part;
    if (Array.isArray(part)) return part.map(loosen);
    if ('$tuple' in part) return { $tuple: part.$tuple.map(loosen) };
    if ('$map' in part) return { $map: part.$map.map(([key, item]): [Expected, Expected] => [key, loosen(item)]) };
    return '$object' in part ? { ...part, fields: mapValues(part.fields, loosen) } : part;
  };
  return tolerances.length > 0 ? loosen(value) : value;
}

function valuesFor(
  examples: Pick<Stage, 'returns' | 'after'>[],
  value: Value | undefined,
  inspected: Record<string, Value>,
): Pick<Stage, 'returns' | 'after'> {
  const returned = examples.flatMap(({ returns }): Expected[] => (returns === undefined ? [] : [returns]));
  const asked = (name: string): Expected[] =>
    examples.flatMap(({ after }): Expected[] => (name in after ? [after[name] ?? null] : []));
  const names = Object.keys(inspected).filter((name) => asked(name).length > 0);
  return {
    returns: returned.length > 0 && value !== undefined ? loosened(value, returned) : undefined,
    after: Object.fromEntries(names.map((name) => [name, loosened(inspected[name] ?? null, asked(name))])),
  };
}

/** A script that gives what the model does, and has the reference report all that any example looks at. */
export function watching(model: Script, examples: Script[]): Script {
  const all = <T>(record: (script: Script) => Record<string, T>): Record<string, T> =>
    Object.assign({}, ...examples.map(record));
  return {
    ...model,
    after: all(({ after }) => after),
    filesAfter: all(({ filesAfter }) => filesAfter),
    calls: {},
    holds: undefined,
    paths: {},
  };
}

export const valuesIn = ({ returned, inspected, checks }: Recording): Value[] => [
  ...returned,
  ...Object.values(inspected),
  ...checks.flatMap((check) => [check.value ?? null, ...Object.values(check.inspected)]),
];

/** The kind of each thing that a run gives. */
export function kindsOfResult({ ending, returned, stderr }: Recording): string[] {
  const status = ending.kind === 'exited' ? ending.status : 0;
  const kindOf = (value: Value): string => (numberIn(value) === undefined ? typeOf(value, words) : 'a number');
  const isHuge = (value: Value): boolean =>
    typeof numberIn(value) === 'bigint' && Math.abs(Number(numberIn(value))) >= 2 ** 31;
  return [
    ...returned.map(kindOf),
    ...(returned.some(isHuge) ? ['huge'] : []),
    `status ${status}`,
    ...(stderr ? ['stderr'] : []),
  ];
}

const isOdd = (value: Expected): boolean =>
  (typeof numberIn(value) === 'number' && !Number.isFinite(numberIn(value))) || partsOf(value).some(isOdd);

/** Whether the script asks for what only one order of arithmetic gives: a long fraction as text, or what is left of a 0. */
export function asksForNoise({ turns, returns, after, stages, stderr, filesAfter, tokens }: Script): boolean {
  const holdsNoise = (data: unknown): boolean => {
    if (typeof data === 'string') return hasLongFraction(data);
    if (typeof data === 'number') return data !== 0 && Math.abs(data) < mostNoise;
    if (typeof data !== 'object' || data === null || ArrayBuffer.isView(data)) return false;
    return !('$float' in data || 'within' in data) && Object.values(data).some(holdsNoise);
  };
  const printed = tokens?.within || tokens?.relative ? [] : turns.map(({ prints }) => prints);
  return holdsNoise([printed, returns, after, stages, stderr, filesAfter]);
}

/** `given` has the input. Undefined if the run cannot be written as the examples are. */
export function expectedOf(
  given: Script,
  recording: Recording,
  examples: Example[],
  dialogue: ExpectedTurns,
): Script | undefined {
  const { ending, returned, inspected, checks, stderr } = recording;
  const scripts = examples.map(({ script }) => script);
  if (valuesIn(recording).some((value) => incomparable(value) || isOdd(value))) return undefined;
  if (checks.length !== given.stages.length) return undefined;
  if (given.stages.some(({ raises }, index) => raises?.error.replace(/.*\./, '') !== checks[index]?.raised?.error))
    return undefined;
  const stops = scripts.some((script) => script.ending === 'waits' || script.ending === 'any');
  if (ending.kind === 'waiting' && (!stops || given.stdin)) return undefined;

  const stages = given.stages.map(({ raises }, index): Stage => {
    const { value = null, inspected: own = {} } = checks[index] ?? {};
    const others = scripts.map((script) => script.stages[index] as Stage);
    return { ...valuesFor(others, raises ? undefined : value, own), raises: raises && { error: raises.error } };
  });
  const hasReturned = ending.kind === 'returned';
  const values = hasReturned ? valuesFor(scripts, returned[0] ?? null, inspected) : { returns: undefined, after: {} };
  const mustReturn = hasReturned && scripts.some((script) => script.ending === 'returns');
  const turns = dialogue.turnsFor(given, recording);
  const isOpen = !dialogue.isExact && (ending.kind === 'waiting' || scripts.some((script) => script.ending === 'any'));
  const status = ending.kind === 'exited' ? ending.status : 0;
  const exits = scripts.flatMap(({ exit }) => exit ?? []);
  const saysExit =
    !mustReturn && !isOpen && ending.kind !== 'waiting' && exits.some((exit) => (exit === 0) === (status === 0));
  const withoutLastNewline = (text: string): string[] =>
    [text.replaceAll('\r\n', '\n').replace(/\n$/, '')].filter(Boolean);
  const files = { ...jobFor(given).files, ...recording.files };
  return {
    ...given,
    ...values,
    stages,
    turns,
    ending: mustReturn ? 'returns' : isOpen ? 'any' : ending.kind === 'waiting' ? 'waits' : 'ends',
    exit: saysExit ? (status !== 0 && exits.includes('nonzero') ? 'nonzero' : status) : undefined,
    stderr: scripts.every((script) => script.stderr && isPlainText(script.stderr))
      ? withoutLastNewline(stderr)
      : undefined,
    filesAfter: mapValues(given.filesAfter, (_, path) => ({ text: withoutLastNewline(textOf(files[path])) })),
    closesFiles: given.closesFiles && mustReturn,
  };
}
