import type { Language } from '../model/language.js';
import { type Expected, incomparable, type Value } from '../model/value.js';
import { groupBy } from '../support/lists.js';

type NumberKinds = Language['numberKinds'];

export function choicesOf(expected: Expected): Expected[] {
  return typeof expected === 'object' && expected !== null && '$oneOf' in expected ? expected.$oneOf : [expected];
}

export const floatOf = ({ $float }: { $float: string }): number => Number($float.replace(/inf(inity)?/i, 'Infinity'));

/** The bounds count as within, whatever rounding does to them. */
export const isWithin = (actual: number, near: number, within: number): boolean =>
  Math.abs(actual - near) <= within + 4 * Number.EPSILON * Math.abs(near);

/** A whole number is a bigint, and a float is a number. */
export function numberIn(value: Expected): bigint | number | undefined {
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : value;
  if (typeof value !== 'object' || value === null) return undefined;
  return '$int' in value ? BigInt(value.$int) : '$float' in value ? floatOf(value) : undefined;
}

/** What rounding may leave of a result that should be 0. */
export const mostNoise = 1e-12;

/** `a` is the one that is expected. */
function sameNumber(a: bigint | number, b: bigint | number, kinds: NumberKinds): boolean {
  if (typeof a === 'bigint' && typeof b === 'bigint') return a === b;
  if (typeof a !== typeof b && kinds === 2) return false;
  const [x, y] = [Number(a), Number(b)];
  if (!Number.isFinite(x) || !Number.isFinite(y)) return Object.is(x, y);
  // With one kind of number, 2.0 is as whole as 2, and whole numbers are exact.
  if (kinds === 1 && Number.isInteger(x) && Number.isInteger(y)) return x === y;
  // Zero has no digits to match, so only there is rounding noise let pass.
  const allowed = x === 0 ? mostNoise : 1e-9 * Math.min(Math.abs(x), Math.abs(y));
  return Math.abs(x - y) <= Math.min(allowed, typeof a === 'bigint' ? 1e-6 : Number.POSITIVE_INFINITY);
}

/** Types count. The order of a set or a map does not. */
export function fits(expected: Expected, actual: Value, kinds: NumberKinds = 2): boolean {
  const [wanted, got] = [numberIn(expected), numberIn(actual)];
  if (wanted !== undefined) return got !== undefined && sameNumber(wanted, got, kinds);
  if (typeof expected !== 'object' || expected === null) return expected === actual;
  if ('$oneOf' in expected) return expected.$oneOf.some((choice) => fits(choice, actual, kinds));
  if ('$near' in expected) return got !== undefined && isWithin(Number(got), expected.$near, expected.within);
  if (typeof actual !== 'object' || actual === null) return false;
  if (Array.isArray(expected))
    return (
      Array.isArray(actual) &&
      expected.length === actual.length &&
      expected.every((item, index) => fits(item, actual[index] as Value, kinds))
    );
  if ('$tuple' in expected) return '$tuple' in actual && fits(expected.$tuple, actual.$tuple, kinds);
  if ('$set' in expected) return '$set' in actual && pairUp(expected.$set, actual.$set, kinds);
  if ('$map' in expected) return '$map' in actual && pairUp(expected.$map, actual.$map, kinds);
  return (
    '$object' in expected &&
    '$object' in actual &&
    expected.$object === actual.$object &&
    pairUp(Object.entries(expected.fields), Object.entries(actual.fields), kinds)
  );
}

export const same = (a: Expected, b: Expected): boolean => fits(a, b as Value);

/** Whether each expected item can be given an actual one of its own. */
function pairUp(expected: Expected[], actual: Value[], kinds: NumberKinds): boolean {
  if (expected.length !== actual.length) return false;
  // Most items are written alike, and those are paired at once.
  const unpaired = groupBy(actual, (item) => JSON.stringify(item));
  const wanted = expected.filter(
    (item) => incomparable(item) || unpaired.get(JSON.stringify(item))?.pop() === undefined,
  );
  const left = [...unpaired.values()].flat();
  const partners = new Map<number, Expected>();
  const place = (item: Expected, tried: Set<number>): boolean =>
    left.some((candidate, index) => {
      if (tried.has(index) || !fits(item, candidate, kinds)) return false;
      tried.add(index);
      if (partners.has(index) && !place(partners.get(index) as Expected, tried)) return false;
      partners.set(index, item);
      return true;
    });
  return wanted.every((item) => place(item, new Set()));
}
