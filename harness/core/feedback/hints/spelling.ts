import { distance } from 'fastest-levenshtein';
import { sharedStart } from '../../compare/text.js';
import { isRun, tokensOf } from '../../judge/slips/tokens.js';
import { oneLine } from '../../support/text.js';
import { quote, quotesApart } from '../wording.js';
import { near } from './spacing.js';
import type { TextRule } from './texts.js';

/** The expected and the actual line that hold the first difference. */
function differingLines(expected: string, actual: string): [string, string] {
  const start = expected.slice(0, sharedStart(expected, actual)).lastIndexOf('\n') + 1;
  return [expected, actual].map((text) => text.slice(start).split('\n')[0] ?? '') as [string, string];
}

function contrast(expected: string, actual: string): string {
  const [wanted, got] = differingLines(expected, actual);
  return quotesApart(got, wanted).join(' should be ');
}

export const letterCase: TextRule = ({ expected, actual }) => {
  if (expected.toLowerCase() !== actual.toLowerCase()) return undefined;
  const cause = 'differs in capital and small letters';
  return { message: `${cause}: ${contrast(expected, actual)}`, cause };
};

export const punctuation: TextRule = ({ expected, actual }) => {
  // A sign or a decimal point is part of its number.
  const bare = (text: string): string => text.replace(/[:;!?'"()‘’“”…]|[.,-](?!\d)/g, '');
  if (bare(expected) !== bare(actual)) return undefined;
  return { message: `differs in punctuation: ${contrast(expected, actual)}`, cause: 'differs in punctuation' };
};

export const terminalCodes: TextRule = ({ expected, actual }) => {
  if (!actual.includes('\x1b') || expected.includes('\x1b')) return undefined;
  const cause = 'holds codes for colour or for clearing the screen';
  return { message: `${cause}, which the assignment does not allow for`, cause };
};

/** The last resort for a line that is much like the right one. */
export const wrongLine: TextRule = ({ expected, actual }) => {
  const [wanted, got] = differingLines(expected, actual);
  const longest = Math.max(wanted.length, got.length);
  if (!wanted || !got || wanted === got || longest < 4 || longest > 500 || distance(wanted, got) > longest / 2)
    return undefined;
  const label = /^\W*\p{L}[\p{L} ]*/u.exec(wanted.slice(0, sharedStart(wanted, got)))?.[0].trim();
  return {
    message: `has a wrong line: ${contrast(expected, actual)}`,
    cause: label ? `has a wrong line that begins ${quote(label)}` : 'has a wrong line',
  };
};

export const ruleLength: TextRule = ({ expected, actual }) => {
  const [wanted, got] = [expected, actual].map((text) => tokensOf(text).filter((token) => isRun(token.text)));
  const at = wanted?.findIndex(({ text }, index) => text !== got?.[index]?.text) ?? -1;
  const [right, wrong] = [wanted?.[at]?.text, got?.[at]?.text];
  if (!right || !wrong || right[0] !== wrong[0] || expected.replaceAll(right, wrong) !== actual) return undefined;
  return {
    message: `has a row of ${wrong.length} "${right[0]}", where it must have ${right.length}`,
    cause: `has a row of "${right[0]}" of the wrong length`,
  };
};

const spelt = (text: string): string =>
  `"${oneLine(text)}" (${[...text].map((char) => `U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`).join(' ')})`;

/** Letters of other alphabets and typographic marks that look like plain ones. */
const plainForms = new Map(
  [...'аеорсухіАВЕКМНОРСТХοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ‘’´“”–—−‐'].map((char, index) => [
    char,
    "aeopcyxiABEKMHOPCTXoABEZHIKMNOPTYX'''\"\"----"[index] as string,
  ]),
);
const asItLooks = (text: string): string =>
  text
    .replace(/[^\0-~]/gu, (char) => plainForms.get(char) ?? char)
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '');

export const lookAlikes: TextRule = ({ expected, actual }) => {
  if (expected === actual || asItLooks(expected) !== asItLooks(actual)) return undefined;
  const at = sharedStart(expected, actual);
  const [wanted = '', got = ''] = [expected, actual].map((text) => /^[\s\S]\p{M}*/u.exec(text.slice(at))?.[0]);
  const what =
    /\p{Cf}/u.test(got) || !wanted
      ? `the invisible character ${spelt(got)}`
      : `${spelt(got)} where ${spelt(wanted)} belongs`;
  return {
    message: `looks right, but has ${what}, ${near(expected, at, 'at the start')}. Type it again, and do not paste it`,
    cause: 'has a character that only looks right',
  };
};
