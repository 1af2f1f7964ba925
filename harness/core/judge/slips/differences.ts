/** Which single differences are only wording. When in doubt, one is not. */

import { distance } from 'fastest-levenshtein';
import { sharedStart } from '../../compare/text.js';
import type { Messages } from './messages.js';
import type { Given } from './origins.js';
import { fold, isDigit, isRun, isWord } from './tokens.js';

export interface Knowledge {
  given: Given;
  messages: Messages;
  /** The program's source, in which its fixed text is spelt out. */
  source: string;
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
export function isOneRule(expected: string, actual: string, { given, messages, source }: Knowledge): boolean {
  const symbol = expected.charAt(0);
  if (!isRun(expected) || !isRun(actual) || !actual.startsWith(symbol)) return false;
  if (expected.length < (/[*#_+]/.test(symbol) ? 10 : 3) || given.suggests(expected.length)) return false;
  const lengths = messages.lengthsOfRuns(symbol);
  const isSpeltOut = source.includes(actual) || new RegExp(`\\b${actual.length}\\b`).test(source);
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
