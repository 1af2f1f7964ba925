/** Which single differences are only wording. When in doubt, one is not. */

import { distance } from 'fastest-levenshtein';
import { isUnspaced } from '../../compare/screen.js';
import { sharedStart } from '../../compare/text.js';
import type { FixedText } from './fixed-text.js';
import type { Messages } from './messages.js';
import type { Given } from './origins.js';
import { fold, isDigit, isRun, isWord, wordsOf } from './tokens.js';

export interface Knowledge {
  given: Given;
  messages: Messages;
  fixedText: FixedText;
}

const singled = (word: string): string => word.replace(/(.)\1/gu, '$1');

function isSwap(a: string, b: string): boolean {
  const at = sharedStart(a, b);
  return a.slice(at + 2) === b.slice(at + 2) && a[at] === b[at + 1] && a[at + 1] === b[at];
}

/** Whether the program has the right word too, between the same neighbours. Then it chose the other one. */
function hasRightWord(word: string, { before, after }: InLine, fixedText: FixedText): boolean {
  const [left = [], right = []] = [wordsOf(before).slice(-1), wordsOf(after).slice(0, 1)].map((side) =>
    side.filter(isWord),
  );
  return fixedText.hasInRow([left, word, right].flat());
}

/** The expected line on each side of a word. */
export interface InLine {
  before: string;
  after: string;
}

/**
 * Whether the actual word is the expected one with a slip of the fingers. Languages negate, count and compare by
 * putting letters at a word's ends, so no new letter may stand there.
 */
export function isMisspelling(
  expected: string,
  actual: string,
  line: InLine,
  { messages, fixedText }: Knowledge,
): boolean {
  const [a, b] = [fold(expected), fold(actual)];
  // In a script without spaces, one character is a word.
  if (!isWord(a) || !isWord(b) || Math.max(a.length, b.length) < 4 || isUnspaced(a + b) || messages.hasWord(b))
    return false;
  if (isSwap(a, b) || singled(a) === singled(b)) return true;
  const isInside = a[0] === b[0] && a.at(-1) === b.at(-1);
  // After a number, a word that is cut short may be a singular.
  const isCutShort = a.startsWith(b) && !/\p{N}/u.test(line.before);
  return distance(a, b) === 1 && (isInside || isCutShort) && !hasRightWord(a, line, fixedText);
}

/** Whether two runs of a symbol are one rule at two lengths, and not a count of something. */
export function isOneRule(expected: string, actual: string, { given, messages, fixedText }: Knowledge): boolean {
  const symbol = expected.charAt(0);
  if (!isRun(expected) || !isRun(actual) || !actual.startsWith(symbol)) return false;
  if (expected.length < (/[*#_+]/.test(symbol) ? 10 : 3) || given.suggests(expected.length)) return false;
  const lengths = messages.lengthsOfRuns(symbol);
  const isSpeltOut = fixedText.has(actual) || fixedText.hasNumber(actual.length);
  // A frame round a value is a little longer than the value.
  const mayFrame = lengths > 1 && [2, 4].some((more) => given.suggests(expected.length - more));
  return isSpeltOut && lengths <= 2 && !mayFrame;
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

const isPicture = ({ text, fixed }: Neighbour): boolean => !fixed && /^[*#|/\\^+@\p{So}]/u.test(text);

export function isWordingGap(gap: Gap, { given }: Knowledge): boolean {
  const { expected, actual, before, after } = gap;
  const sides = [before, after].filter((side) => side !== undefined);
  const signOf = (text: string): string => (isDigit(after?.text) && /[-–.]$/.exec(text)?.[0]) || '';
  const [wanted = '', got = ''] = [expected, actual].map((text) => text.replace(/\s/g, ''));
  const isFullStop = before?.fixed && wanted === got && ![expected, actual].map(signOf).includes('-');
  if (signOf(expected) !== signOf(actual) && !isFullStop) return false;
  const changed = [...(wanted + got)].filter((mark) => wanted.split(mark).length !== got.split(mark).length);
  const besideGiven = sides.some(({ text, fixed }) => !fixed && given.holds(text));
  // An exercise in trimming, in closing up spaces or in dropping punctuation is about just such a gap.
  if (besideGiven && (given.holds(/^\s+\S|\S\s+$|\S\s\s+\S|\t/) || changed.some((mark) => given.holds(mark))))
    return false;
  return (wanted === got || isWordingPunctuation(gap, changed)) && isWordingSpace(gap, given);
}

const joins = ({ expected, actual }: Gap): boolean =>
  (expected === '') !== (actual === '') || expected.includes('\n') !== actual.includes('\n');

/** Two numbers are values, unless the first is part of a label and space keeps them apart. */
function isBetweenValues({ expected, actual, before, after }: Gap): boolean {
  if (!before || !after) return false;
  const isLabel = before.fixed && /\s/.test(expected) && /\s/.test(actual);
  return (!before.fixed && !after.fixed) || (isDigit(before.text) && isDigit(after.text) && !isLabel);
}

function isWordingPunctuation(gap: Gap, changed: string[]): boolean {
  const { before, after, worded } = gap;
  // A dash or a bracket at a value may be part of it, as in B- or [1, 2].
  const atValue = [before, after].some((side) => side && (!side.fixed || side.text.length === 1));
  const marksValue =
    atValue &&
    changed.some((mark) => /[-–—()[\]]/.test(mark)) &&
    !(after?.fixed && before?.fixed && after.text.length > 1);
  return worded && !isBetweenValues(gap) && !marksValue && !(after?.text === '=' && changed.includes('!'));
}

function isWordingSpace(gap: Gap, given: Given): boolean {
  const { expected, actual, before, after, worded, around } = gap;
  const sides = [before, after].filter((side) => side !== undefined);
  if (!after) return true;
  if (sides.some(isPicture) || (!worded && !before)) return false;
  if (!isBetweenValues(gap)) return worded || !joins(gap);
  if (!joins(gap)) return worded || sides.every(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const isAsGiven =
    actual === '' ? given.holds(around) || given.holds(`${before?.text}${expected}${after.text}`) : false;
  return worded && !sides.every(({ text }) => isDigit(text)) && !`${expected}${actual}`.includes('\n') && !isAsGiven;
}
