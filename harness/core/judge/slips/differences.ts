/** Which single differences are only wording. When in doubt, one is not. */

import { distance } from 'fastest-levenshtein';
import { sharedStart } from '../../compare/text.js';
import type { Messages } from './messages.js';
import type { Given } from './origins.js';
import { fold, isDigit, isRun, isWord } from './tokens.js';

export interface Knowledge {
  given: Given;
  messages: Messages;
}

const numberWord = /^(zero|four|five|six|seven|eigh|nine|eleven|twel|thir|fif|twent|fort)(t?h|t?y|t?een|t|ve|ty)?$/;
const negation = /^(un|in|im|ir|il|non|dis|a)$/;

/** Whether the actual word is the expected one with a slip of the fingers. */
export function isMisspelling(expected: string, actual: string, line: string, { messages }: Knowledge): boolean {
  const [a, b] = [fold(expected), fold(actual)];
  const [short = '', long = ''] = [a, b].sort((x, y) => x.length - y.length);
  if (
    !isWord(a) ||
    !isWord(b) ||
    long.length < 4 ||
    messages.hasWord(b) ||
    [a, b].every((word) => numberWord.test(word))
  )
    return false;
  if (long.endsWith(short) && negation.test(long.slice(0, -short.length))) return false;
  // Beside a number, the choice of a plural is logic.
  if ([`${short}s`, `${short}es`].includes(long) && /\p{N}/u.test(line)) return false;
  const edits = distance(a, b);
  const at = sharedStart(a, b);
  const isSwap = edits === 2 && a.slice(at + 2) === b.slice(at + 2) && a[at] === b[at + 1] && a[at + 1] === b[at];
  return edits === 1 || isSwap || (edits === 2 && short.length >= 8 && at >= 3 && a.at(-1) === b.at(-1));
}

/** Whether two runs of a symbol are one rule at two lengths, and not a count of something. */
export function isOneRule(expected: string, actual: string, { given, messages }: Knowledge): boolean {
  const symbol = expected.charAt(0);
  if (!isRun(expected) || !isRun(actual) || !actual.startsWith(symbol)) return false;
  const shortest = /[*#_+]/.test(symbol) ? 10 : 3;
  return expected.length >= shortest && !given.suggests(expected.length) && messages.lengthsOfRuns(symbol) <= 2;
}

/** A token beside a gap. */
export interface Neighbour {
  text: string;
  fixed: boolean;
}

/** A gap within one line. A neighbour is absent at the line's start or end. */
export interface Gap {
  expected: string;
  actual: string;
  before: Neighbour | undefined;
  after: Neighbour | undefined;
  /** Whether the line has any fixed word. */
  worded: boolean;
  /** The actual text round the gap, up to a space on each side. */
  around: string;
}

export function isWordingGap({ expected, actual, before, after, worded, around }: Gap, { given }: Knowledge): boolean {
  const sides = [before, after].filter((side) => side !== undefined);
  const betweenValues =
    sides.length === 2 && (sides.every(({ fixed }) => !fixed) || sides.every(({ text }) => isDigit(text)));
  const besideGiven = sides.some(({ text, fixed }) => !fixed && given.holds(text));
  const [wanted = '', got = ''] = [expected, actual].map((gap) => gap.replace(/\s/g, ''));
  const signOf = (gap: string): string => (isDigit(after?.text) && /[-–.]$/.exec(gap)?.[0]) || '';
  if (signOf(expected) !== signOf(actual) && !(before?.fixed && wanted === got && signOf(expected + actual) !== '-'))
    return false;
  if (wanted !== got) {
    const changed = [...(wanted + got)].filter((mark) => wanted.split(mark).length !== got.split(mark).length);
    const isOperator =
      (isDigit(after?.text) && !after?.fixed && changed.includes('-')) ||
      (after?.text === '=' && changed.includes('!'));
    if (!worded || betweenValues || isOperator || (besideGiven && changed.some((mark) => given.holds(mark))))
      return false;
  }
  // An exercise in trimming, or in closing up spaces, is about just such a gap.
  if (besideGiven && given.holds(/^\s+\S|\S\s+$|\S\s\s+\S|\t/)) return false;
  if (!worded && !before && after) return false;
  const joins = (expected === '') !== (actual === '') || expected.includes('\n') !== actual.includes('\n');
  if (!betweenValues) return worded || !joins || !after;
  if (!joins) return worded || sides.every(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const isGivenSo = given.holds(`${before?.text}${expected}${after?.text}`) && expected !== '';
  const isLeftAsGiven = actual === '' && given.holds(around);
  return (
    worded &&
    !sides.every(({ text }) => isDigit(text)) &&
    !`${expected}${actual}`.includes('\n') &&
    !isGivenSo &&
    !isLeftAsGiven
  );
}
