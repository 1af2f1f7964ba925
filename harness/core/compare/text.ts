/** Compares printed text with what a spec asks for. */
import {
  anyText,
  type Ignore,
  type Matcher,
  type NearNumber,
  type Template,
  type TemplatePart,
} from '../model/assignment.js';
import { escapeRegExp } from '../support/text.js';
import { limited } from './pattern-limit.js';
import { asksForCode, findWhole, isInsideWord, numbersIn, onScreen, valueOfNumber } from './screen.js';
import { isWithin } from './values.js';

const esc = '\x1b';
const colourCodes = new RegExp(`${esc}\\[[\\d;:]*m`, 'g');
const otherCodes = new RegExp(`${esc}(?:\\[[\\d;?]*[A-Za-ln-z]|[c78]|\\([AB0])|\\f`, 'g');

/** The text without what does not count. `whole` is false for a piece that other text follows. */
export function normalise(text: string, ignore: Ignore[], whole = true, first = true): string {
  let result = text;
  if (ignore.includes('colour')) result = result.replace(colourCodes, '');
  if (ignore.includes('clear-screen')) result = result.replace(otherCodes, '');
  if (ignore.includes('trailing-space'))
    result = result.replace(whole ? /(?<![ \t])[ \t]+(?=\n|$)/g : /(?<![ \t])[ \t]+(?=\n)/g, '');
  if (ignore.includes('blank-lines')) result = result.replace(first ? /(?<=^|\n)[ \t]*\n/g : /(?<=\n)[ \t]*\n/g, '');
  if (ignore.includes('surrounding-space') && first) result = result.trimStart();
  return ignore.includes('surrounding-space') && whole ? result.trimEnd() : result;
}

const flagsFor = (ignore: Ignore[]): string => (ignore.includes('case') ? 'mi' : 'm');

const anyNumber = '(?<![\\d.])[-−]?(?:(?:\\d{1,3}(?:,\\d{3})+|\\d+)(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d+)?(?!\\.?\\d)';

/** After `{any}`, a number must not be the rest of a longer one, or a part of a terminal code. */
const startsWhole = `(?<!${esc}\\[[\\d;?]{0,40}|\\d,(?=\\d{3}(?!\\d))|\\d[eE][-+]?|(?<![\\w-])[-−])`;

function isNear({ near, within }: NearNumber, text = ''): boolean {
  return isWithin(valueOfNumber(text), near, within);
}

function partSource(part: TemplatePart, index: number): string {
  if (typeof part === 'string') return escapeRegExp(part);
  if ('near' in part) return `${index === 0 ? startsWhole : ''}(?<near${index}>${anyNumber})`;
  return 'optional' in part ? `(?:${escapeRegExp(part.optional)})?` : `(?:${part.pattern})`;
}

export const patternSource = (template: Template): string => template.map(partSource).join('');

/** A number may be shown as 1,000, as 07 or as .5. More zeros before it, as in 0021, are a row of digits. */
const sourceOfText = (text: string): string =>
  escapeRegExp(text).replace(/(?<![\p{L}\d.,])(?:0\\\.(?=\d)|[1-9]\d{3,}|\d(?!\d))/gu, (digits) => {
    if (digits.endsWith('.')) return '(?:0|(?<![\\p{L}\\d.]))\\.';
    return digits.length === 1 ? `0?${digits}` : `(?:${digits}|${digits.replace(/\B(?=(?:\d{3})+$)/g, ',')})`;
  });

/** Searches what the screen shows, unless the matcher asks for a terminal code. */
export function find(matcher: Matcher, printed: string, ignore: Ignore[]): RegExpExecArray | null {
  if (typeof matcher !== 'string' && 'near' in matcher)
    return numbersIn(onScreen(printed)).find(([number]) => isNear(matcher, number)) ?? null;
  const wanted = typeof matcher === 'string' ? normalise(matcher, ignore, false, false) : matcher.pattern;
  const text = asksForCode(wanted) ? printed : onScreen(printed);
  if (typeof matcher === 'string') return findWhole(new RegExp(sourceOfText(wanted), `${flagsFor(ignore)}gu`), text);
  return limited([wanted], text, () => new RegExp(wanted, flagsFor(ignore)).exec(text));
}

/**
 * What a turn shows of a text that it must not. The same words say the same in another letter case or spacing, unless
 * `shows` asks for that form. A single letter, such as a grade, is no word.
 */
export function findForbidden(
  matcher: Matcher,
  printed: string,
  ignore: Ignore[],
  shows: Matcher[],
): string | undefined {
  if (typeof matcher !== 'string') return find(matcher, printed, ignore)?.[0];
  const wanted = normalise(matcher, ignore, false, false);
  const text = asksForCode(wanted) ? printed : onScreen(printed);
  const asWritten = new RegExp(`^${escapeRegExp(wanted)}$`, flagsFor(ignore));
  const counts = ({ 0: found, index }: RegExpExecArray): boolean =>
    asWritten.test(found) ||
    (!/^\p{L}$/u.test(wanted) &&
      !isInsideWord(text, index + found.length) &&
      !shows.some((other) => find(other, printed, ignore)?.[0].includes(found)));
  return findWhole(new RegExp(sourceOfText(wanted).replace(/(?<=\S) +(?=\S)/g, '[ \\t]+'), 'giu'), text, counts)?.[0];
}

const isAny = (part: TemplatePart): boolean =>
  typeof part === 'object' && 'pattern' in part && part.pattern === anyText;

/** The patterns that the spec's author wrote. */
const patternsIn = (template: Template): string[] =>
  template.flatMap((part) => (typeof part === 'object' && 'pattern' in part && !isAny(part) ? [part.pattern] : []));

const refersBack = (pattern: string): boolean => /\\[1-9k]/.test(pattern);

/**
 * Each stretch between two `{any}` marks is placed as late as it can be, from the last to the first.
 * No choice is ever taken back, so the time does not grow with the number of marks.
 */
function fitsTemplate(parts: Template, text: string, flags: string, open: boolean): boolean {
  const isOneStretch = patternsIn(parts).some(refersBack);
  const stretches: Template[] = [[]];
  for (const part of parts) {
    if (isAny(part) && !isOneStretch) stretches.push([]);
    else stretches.at(-1)?.push(part);
  }
  let limit = text.length;
  for (const [index, stretch] of [...stretches.entries()].reverse()) {
    const end = index === stretches.length - 1 && !open ? '(?![\\s\\S])' : `(?=[\\s\\S]{${text.length - limit}})`;
    const pattern = new RegExp(patternSource(stretch) + end, `${flags}y`);
    const fitsAt = (start: number): boolean => {
      pattern.lastIndex = start;
      const match = pattern.exec(text);
      return (
        match !== null &&
        stretch.every(
          (part, at) => typeof part === 'string' || !('near' in part) || isNear(part, match.groups?.[`near${at}`]),
        )
      );
    };
    if (index === 0) limit = 0;
    while (limit >= 0 && !fitsAt(limit)) limit--;
    if (limit < 0) return false;
  }
  return true;
}

/** `{any}` is slow only where it is part of one expression with the rest, which a reference to a group makes it. */
function searchWith<T>(parts: Template, text: string, search: () => T): T {
  const patterns = patternsIn(parts);
  return limited(patterns.some(refersBack) ? [patternSource(parts)] : patterns, text, search);
}

export interface Difference {
  expected: string;
  actual: string;
  /** Of the first difference, in the text as it was printed. */
  offset: number;
}

/** The last text that each template has taken. Most of a class prints the same. */
const lastFitted = new WeakMap<Template, { printed: string; ignore: Ignore[]; open: boolean }>();

/** Undefined when the text fits the template. With `open`, more text may follow. */
export function compare(template: Template, printed: string, ignore: Ignore[], open = false): Difference | undefined {
  const last = lastFitted.get(template);
  if (last?.printed === printed && last.ignore === ignore && last.open === open) return undefined;
  const parts = template.map((part, index) =>
    typeof part === 'string' ? normalise(part, ignore, index === template.length - 1, index === 0) : part,
  );
  const actual = normalise(printed, ignore);
  const fold = (text: string): string => (ignore.includes('case') ? text.toLowerCase() : text);
  const flags = flagsFor(ignore);
  const fitsText = (wanted: string): boolean => (open ? fold(actual).startsWith(wanted) : fold(actual) === wanted);
  const fits = parts.every((part) => typeof part === 'string')
    ? fitsText(fold(parts.join('')))
    : searchWith(parts, actual, () => fitsTemplate(parts, actual, flags, open));
  if (fits) return void lastFitted.set(template, { printed, ignore, open });

  const expected = searchWith(parts, actual, () => filledIn(parts, actual, flags));
  const same = sharedStart(fold(expected), fold(actual));
  return { expected, actual: open ? withoutRest(expected, actual) : actual, offset: rawOffset(printed, same, ignore) };
}

export function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Where the actual text has got to when the expected one has reached the end of `text`, though they differ a little. */
function placeIn(actual: string, text: string): number {
  if (actual.startsWith(text)) return text.length;
  const [reach, from] = [12, Math.max(0, text.length - 2000)];
  const [tail = '', gap = ''] = /([\p{L}\p{N}]*)([^\p{L}\p{N}]*)$/u.exec(text.slice(-reach))?.slice(1) ?? [];
  const ends = [
    ...actual
      .slice(from, text.length + 2000)
      .matchAll(
        new RegExp(
          `${escapeRegExp(tail)}(?:${escapeRegExp(gap)}|${tail && gap ? '[^\\p{L}\\p{N}\\n]*' : '(?!)'})`,
          'giu',
        ),
      ),
  ].map((match) => from + match.index + match[0].length);
  return (
    ends.sort((a, b) => Math.abs(a - text.length) - Math.abs(b - text.length))[0] ??
    Math.min(text.length, actual.length)
  );
}

/** The template as plain text, each wildcard holding what the program printed there. */
function filledIn(parts: Template, actual: string, flags: string): string {
  let text = '';
  for (const [index, part] of parts.entries()) {
    if (typeof part === 'string') text += part;
    else if ('optional' in part) text += actual.startsWith(part.optional, placeIn(actual, text)) ? part.optional : '';
    else if ('near' in part) {
      const [number] = new RegExp(anyNumber).exec(actual.slice(placeIn(actual, text))) ?? [];
      text += isNear(part, number ?? 'none') ? number : part.near;
    } else {
      const next = parts[index + 1];
      let follows = typeof next === 'string' ? next : '';
      const match = (): string | undefined => {
        const end = next === undefined ? '(?![\\s\\S])|(?:)' : '';
        const pattern = new RegExp(`(?:${part.pattern})(?=${escapeRegExp(follows)})${end}`, `${flags}y`);
        pattern.lastIndex = placeIn(actual, text);
        return pattern.exec(actual)?.[0];
      };
      while (follows && match() === undefined) follows = follows.slice(0, follows.length >> 1);
      text +=
        (next === undefined && !match() && !new RegExp(`^(?:${part.pattern})$`).test('') ? undefined : match()) ?? '…';
    }
  }
  return text;
}

/** Drops the text after the last expected line, which is not judged. */
function withoutRest(expected: string, actual: string): string {
  const lines = expected.split('\n');
  const last = lines.findLast((line) => line.trim()) ?? '';
  const end = last ? actual.lastIndexOf(last) : -1;
  const cut = end < 0 ? '' : actual.slice(0, end + expected.length - expected.lastIndexOf(last));
  return cut && cut !== expected
    ? cut
    : actual
        .split(/(?<=\n)/)
        .slice(0, lines.length + 1)
        .join('');
}

/** Where an offset in the normalised text lies in the text as it was printed. */
export function rawOffset(printed: string, offset: number, ignore: Ignore[]): number {
  let [low, high] = [offset, printed.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (normalise(printed.slice(0, middle + 1), ignore).length > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}
