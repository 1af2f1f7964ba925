/** A script with one of the things that it gives changed a little, to see what depends on it. */
import type { Script } from '../model/assignment.js';
import { bytesOf, textOf } from '../model/file.js';
import type { Statement } from '../model/job.js';

/** Every number or text in it is another, of the same form. */
function altered<T>(given: T): T {
  if (typeof given === 'number') return (given + 1) as T;
  if (typeof given === 'string')
    return (/\d/.test(given) ? given.replace(/\d/g, (digit) => String((Number(digit) % 9) + 1)) : `${given}a`) as T;
  if (given instanceof Uint8Array) return bytesOf(altered(textOf(given))) as T;
  if (Array.isArray(given)) return given.map(altered) as T;
  if (typeof given !== 'object' || given === null) return given;
  // The other members of a statement or a value are names.
  const holdsData = (key: string): boolean => /^(value|code|args|\$(?!object).*)$/.test(key);
  const inside = (key: string, part: object): unknown =>
    key === 'named' || key === 'fields' ? allAltered(part) : holdsData(key) ? altered(part) : part;
  return Object.fromEntries(Object.entries(given).map(([key, part]) => [key, inside(key, part)])) as T;
}

const allAltered = (named: object = {}): object =>
  Object.fromEntries(Object.entries(named).map(([name, value]) => [name, altered(value)]));
const eachItem = <T>(items: T[]): T[][] => items.map((item, index) => items.with(index, altered(item)));
const eachEntry = <T>(named: Record<string, T>): Record<string, T>[] =>
  Object.entries(named).map(([name, value]) => ({ ...named, [name]: altered(value) }));

/** One script for each argument, statement, variable and file, and for each of the first `lines` that are typed. */
export function withOtherInputs(script: Script, lines: number): Script[] {
  const { args, call = [], variables, files, stdin, turns } = script;
  const stdins = Array.isArray(stdin) ? eachItem(stdin).slice(0, lines) : stdin ? [altered(stdin)] : [];
  const typed = turns.flatMap((turn, index) =>
    typeof turn.type === 'string' ? [turns.with(index, { ...turn, type: altered(turn.type) })] : [],
  );
  return [
    ...eachItem(args).map((other) => ({ args: other })),
    ...eachItem<Statement>(call).map((other) => ({ call: other })),
    ...eachEntry(variables).map((other) => ({ variables: other })),
    ...eachEntry(files).map((other) => ({ files: other })),
    ...stdins.map((other) => ({ stdin: other })),
    ...typed.slice(0, lines + turns.filter(({ optional }) => optional).length).map((other) => ({ turns: other })),
  ].map((change) => ({ ...script, ...change }));
}
