/** Those of gcc's warnings that mark code which is all but surely wrong, as data. */
import type { Diagnostic, Warning } from '../../../core/model/recording.js';

const mismatch = /^format ‘(.+?)’ expects argument of type ‘(.+?)’, but argument \d+ has type ‘(.+?)’/;
const plain: [Warning['kind'], RegExp][] = [
  ['no-value', /^format ‘(.+?)’ expects a matching/],
  ['assigns-in-test', /^suggest parentheses around assignment used as truth value/],
  ['chained-comparison', /^comparisons like ‘X<=Y<=Z’/],
  ['compares-addresses', /^comparison with string literal/],
  ['long-character', /^multi-character character constant/],
  ['size-of-pointer', /^‘sizeof’ on array function parameter ‘(.+?)’/],
];

/** Types that differ only in their width or sign mostly print alike, and an array's address is that of its first item. */
function ofMismatch(format: string, wanted: string, given: string): Omit<Warning, 'at'> | undefined {
  const isAddress = (type: string): boolean => type.includes('*');
  const fractionOf = (type: string): string | undefined => /long double|double|float/.exec(type)?.[0];
  if (isAddress(wanted) && !isAddress(given) && !format.endsWith('s')) return { kind: 'address', details: [format] };
  const differs = isAddress(wanted) !== isAddress(given) || fractionOf(wanted) !== fractionOf(given);
  const bare = (type: string): string => (isAddress(wanted) && isAddress(given) ? type.replace(' *', '') : type);
  return differs ? { kind: 'format', details: [format, bare(wanted), bare(given)] } : undefined;
}

function readOne(message: string): Omit<Warning, 'at'> | undefined {
  const [, format, wanted = '', given = ''] = mismatch.exec(message) ?? [];
  if (format) return ofMismatch(format, wanted, given);
  const [kind, pattern] = plain.find(([, other]) => other.test(message)) ?? [];
  return kind && { kind, details: pattern?.exec(message)?.slice(1) ?? [] };
}

export const tellingWarnings = (all: Diagnostic[]): Warning[] =>
  all
    .flatMap(({ message, at }) => {
      const warning = at && readOne(message.slice(0, 300));
      return warning ? { ...warning, at } : [];
    })
    .slice(0, 10);
