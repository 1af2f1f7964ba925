/** Correct programs do their arithmetic in different orders, so the last digits of a fraction may differ. */
import { mostNoise } from '../../core/compare/values.js';
import type { NearNumber } from '../../core/model/assignment.js';
import type { Value } from '../../core/model/value.js';

const fractions = /(?<![\d.])\d+\.\d+(?:[eE][-+]?\d+)?/g;
const numbers = /(?<![\w.])-?\d+(?:\.\d+)?/g;
const toDigits = (number: number, digits: number): number => Number(number.toPrecision(digits));

/** Whether the text shows a fraction with all the digits that a float has. */
export const hasLongFraction = (text: string): boolean =>
  (text.match(fractions) ?? [])
    .map(Number)
    .some((number) => !Number.isInteger(number) && number !== toDigits(number, 13));

/** Whether it is a short number but for noise, as 0.30000000000000004 is and a third is not. */
export const isShort = (number: number): boolean => toDigits(number, 12) === toDigits(number, 9);

/** The number without its noise, to be matched to nine digits. */
export function allowingNoise(number: number): NearNumber {
  const within = Math.max(mostNoise, Number(`1e${Number(number.toExponential().split('e')[1]) - 9}`));
  return { near: Math.abs(number) < mostNoise ? 0 : toDigits(number, 12), within };
}

/** Changes the numbers of an input, also those in its text. */
function withNumbers(values: Value[], change: (number: number) => number): Value[] {
  const changed = (token: string): string => {
    const number = change(Number(token));
    return number === Number(token) ? token : String(number);
  };
  return JSON.parse(JSON.stringify(values), (key, item) => {
    if (typeof item === 'string' && key !== '$int') return item.replace(numbers, changed);
    return typeof item === 'number' ? change(item) : item;
  });
}

/**
 * The input a hair lower and a hair higher: its fractions, or with `orWhole` its greatest number if it has none.
 * Each moves by another share, so that two do not cancel.
 */
export function nudged(values: Value[], orWhole: boolean): Value[][] {
  const all: number[] = [];
  withNumbers(values, (number) => all.push(number));
  const own = all.filter((number) => !Number.isInteger(number));
  const moved = own.length > 0 || !orWhole ? own : all.toSorted((a, b) => b - a).slice(0, 1);
  return (moved.length > 0 ? [-1e-12, 1e-12] : []).map((share) =>
    withNumbers(values, (number) => number * (1 + share * (moved.indexOf(number) + 1))),
  );
}

/** Whether a fraction of the answer is rounded the other way in the other. A step between two `constants` is no rounding. */
export function isRoundedOtherwise(answer: string, other: string, constants: number[]): boolean {
  const others = other.match(numbers) ?? [];
  return (answer.match(numbers) ?? []).some((token, index) => {
    const pair = [token, others[index] ?? token];
    const decimals = Math.max(...pair.map((each) => each.split('.')[1]?.length ?? 0));
    const units = Math.abs(Number(pair[0]) - Number(pair[1])) * 10 ** decimals;
    return decimals > 0 && Math.abs(units - 1) < 1e-3 && !pair.every((each) => constants.includes(Number(each)));
  });
}
