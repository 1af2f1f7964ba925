/** Compares text as a row of tokens, the stretches between white space, as the judges of contests do. */
import type { Ignore, TokenRules } from '../model/assignment.js';
import { type Difference, normalise, rawOffset, sharedStart } from './text.js';
import { isWithin } from './values.js';

/** Space and tokens in turn. The first and the last are space, which may be empty. */
const partsOf = (text: string): string[] => text.split(/([^ \t-\r]+)/);

const numberIn = (token: string): number =>
  /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(token) ? Number(token) : Number.NaN;

/**
 * Undefined when the text fits. With `open`, more may follow. The difference has the expected text in the spacing and
 * spelling of the printed one, so far as those are allowed, so that it shows only what is wrong.
 */
export function compareTokens(
  wanted: string,
  printed: string,
  { within, relative, spacing }: TokenRules,
  ignore: Ignore[],
  open = false,
): Difference | undefined {
  const actual = normalise(printed, ignore);
  const [theirs, ours] = [partsOf(actual), partsOf(normalise(wanted, ignore))];
  const fold = (token: string): string => (ignore.includes('case') ? token.toLowerCase() : token);
  const fits = (part: string, index: number): boolean => {
    const other = theirs[index];
    if (other === undefined || other === part) return other === part;
    if (index % 2 === 0) return !spacing || (open && index === ours.length - 1 && other.startsWith(part));
    const number = within === undefined && relative === undefined ? Number.NaN : numberIn(part);
    if (!Number.isFinite(number)) return fold(part) === fold(other);
    return isWithin(numberIn(other), number, Math.max(within ?? 0, (relative ?? 0) * Math.abs(number)));
  };
  const wrong = ours.findIndex((part, index) => !fits(part, index));
  if (wrong < 0 && (open || ours.length === theirs.length)) return undefined;
  // With a token more or less, those after the first difference are out of step.
  const inStep = ours.length === theirs.length ? ours.length : Math.max(0, (wrong < 0 ? ours.length : wrong) - 1);
  const expected = ours.map((part, index) => (index < inStep && fits(part, index) ? theirs[index] : part)).join('');
  return { expected, actual, offset: rawOffset(printed, sharedStart(expected, actual), ignore) };
}
