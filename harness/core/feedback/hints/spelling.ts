import { distance } from 'fastest-levenshtein';
import { sharedStart } from '../../compare/text.js';
import { quote } from '../wording.js';
import { textHint } from './texts.js';

/** The expected and the actual line that hold the first difference. */
function differingLines(expected: string, actual: string): [string, string] {
  const start = expected.slice(0, sharedStart(expected, actual)).lastIndexOf('\n') + 1;
  return [expected, actual].map((text) => text.slice(start).split('\n')[0] ?? '') as [string, string];
}

function contrast(expected: string, actual: string): string {
  const [wanted, got] = differingLines(expected, actual);
  return `${quote(got)} should be ${quote(wanted)}`;
}

export const letterCase = textHint((expected, actual) => {
  if (expected.toLowerCase() !== actual.toLowerCase()) return undefined;
  const cause = 'differs in capital and small letters';
  return { message: `${cause}: ${contrast(expected, actual)}`, cause };
});

export const punctuation = textHint((expected, actual) => {
  // A sign or a decimal point is part of its number.
  const bare = (text: string): string => text.replace(/[:;!?'"()‘’“”…]|[.,-](?!\d)/g, '');
  if (bare(expected) !== bare(actual)) return undefined;
  return { message: `differs in punctuation: ${contrast(expected, actual)}`, cause: 'differs in punctuation' };
});

export const terminalCodes = textHint((expected, actual) => {
  if (!actual.includes('\x1b') || expected.includes('\x1b')) return undefined;
  const cause = 'holds codes for colour or for clearing the screen';
  return { message: `${cause}, which the assignment does not allow for`, cause };
});

/** The last resort for a line that is much like the right one. */
export const wrongLine = textHint((expected, actual) => {
  const [wanted, got] = differingLines(expected, actual);
  const longest = Math.max(wanted.length, got.length);
  if (!wanted || !got || wanted === got || longest < 4 || longest > 500 || distance(wanted, got) > longest / 2)
    return undefined;
  const label = /^\W*\p{L}[\p{L} ]*/u.exec(wanted.slice(0, sharedStart(wanted, got)))?.[0].trim();
  return {
    message: `has a wrong line: ${contrast(expected, actual)}`,
    cause: label ? `has a wrong line that begins ${quote(label)}` : 'has a wrong line',
  };
});
