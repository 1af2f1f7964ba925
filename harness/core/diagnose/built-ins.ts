/** What the languages' common functions and methods give, for the arguments on which they all agree. */
import type { Value } from '../model/value.js';
import { ownValue } from '../support/lists.js';

type Known = Value | undefined;

export const floatOf = (number: number): Value => (Number.isInteger(number) ? { $float: `${number}.0` } : number);

const isWhole = (value: Known): value is number => Number.isInteger(value);

export function textMethod(name: string, text: string, args: Known[]): Known {
  const [first, end = text.length] = args;
  if (args.includes(undefined)) return undefined;
  if (name === 'substring')
    return isWhole(first) && isWhole(end) && first >= 0 && first <= end && end <= text.length
      ? text.slice(first, end)
      : undefined;
  if (name === 'split') {
    // Java reads a pattern here, and drops empty pieces at the end.
    const isPlain = args.length === 1 && typeof first === 'string' && /^[ ,;:]$/.test(first);
    const pieces = isPlain ? text.split(first) : args.length === 0 ? text.trim().split(/\s+/) : [];
    return pieces.at(-1) ? pieces : undefined;
  }
  if (args.length > 0) return undefined;
  if (name === 'lower' || name === 'toLowerCase') return text.toLowerCase();
  if (name === 'upper' || name === 'toUpperCase') return text.toUpperCase();
  return name === 'strip' || name === 'trim' ? text.trim() : undefined;
}

const conversions: Record<string, (text: string) => Known> = {};
for (const name of ['int', 'parseInt', 'parseLong'])
  conversions[name] = (text) => (/^-?\d{1,15}$/.test(text) ? Number(text) : undefined);
for (const name of ['float', 'parseFloat', 'parseDouble', 'Number'])
  conversions[name] = (text) => (/^-?\d{1,15}(\.\d+)?$/.test(text) ? floatOf(Number(text)) : undefined);

export const converted = (name: string, text: string): Known => ownValue(conversions, name)?.(text.trim());
