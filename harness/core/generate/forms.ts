/** Puts a source's values together from their items, and takes them apart again. */
import { numberIn } from '../compare/values.js';
import type { Collection, NumberRange, Source } from '../model/assignment.js';
import { partsOf, type Value } from '../model/value.js';

export function numberAt({ decimals }: NumberRange, steps: number): Value {
  const number = steps / 10 ** decimals;
  return decimals > 0 && Number.isInteger(number) ? { $float: number.toFixed(1) } : number;
}

export const stepsOf = ({ decimals }: NumberRange, value: Value): number =>
  Math.round(Number(numberIn(value)) * 10 ** decimals);

export const textOfValue = (value: Value): string =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? String(Object.values(value)[0])
    : String(value);

/** As a word or a typed line. A float has all the decimals of its range. */
export const textOf = (source: Source, value: Value): string =>
  'least' in source ? Number(numberIn(value)).toFixed(source.decimals) : textOfValue(value);

/** The value that `textOf` gives this text for, if the source has one. */
export function valueOfText(source: Source, text: string): Value | undefined {
  if ('oneOf' in source) return source.oneOf.find((value) => textOfValue(value) === text);
  if (!('least' in source)) return text;
  const value = numberAt(source, stepsOf(source, Number(text)));
  return textOf(source, value) === text ? value : undefined;
}

export function compare(a: Value, b: Value): number {
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x !== undefined && y !== undefined) return x < y ? -1 : Number(x > y);
  if (typeof a !== 'object' || typeof b !== 'object') return String(a) < String(b) ? -1 : Number(String(a) > String(b));
  const [first, second] = [partsOf(a), partsOf(b)] as [Value[], Value[]];
  const differences = first.slice(0, second.length).map((part, index) => compare(part, second[index] as Value));
  return differences.find(Boolean) ?? first.length - second.length;
}

/** Equal for two items that `unique` keeps apart. */
export const identityOf = ({ kind }: Collection, item: Value): string =>
  JSON.stringify(kind === 'map' ? partsOf(item)[0] : item);

export function collected({ kind, items: source, sorted, separator }: Collection, given: Value[]): Value {
  const items = sorted ? given.toSorted((a, b) => (sorted === 'ascending' ? compare(a, b) : compare(b, a))) : given;
  if (kind === 'words') return items.map((item) => textOf(source, item)).join(separator);
  if (kind === 'map') return { $map: items.map((entry) => partsOf(entry) as [Value, Value]) };
  return kind === 'list' ? items : kind === 'set' ? { $set: items } : { $tuple: items };
}

/** A word that the source does not have is undefined. */
export function itemsIn({ kind, items, min, separator }: Collection, value: Value): (Value | undefined)[] {
  if (kind === 'map') return (value as { $map: Value[][] }).$map.map((entry) => ({ $tuple: entry }));
  if (kind !== 'words') return partsOf(value) as Value[];
  const words = value === '' && min === 0 ? [] : String(value).split(separator);
  return words.map((word) => valueOfText(items, word));
}

type Fixed = Extract<Source, { parts: unknown }>;

export const joined = ({ names }: Fixed, parts: Value[]): Value =>
  names ? { $map: names.map((name, index) => [name, parts[index] as Value]) } : { $tuple: parts };

export const partsIn = ({ names }: Fixed, value: Value): Value[] =>
  (partsOf(value) as Value[]).filter((_, index) => !names || index % 2 === 1);
