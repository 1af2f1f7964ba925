import { sharedStart } from '../../compare/text.js';
import { quote } from '../wording.js';
import type { TextRule } from './texts.js';

/** Where in `text` the offset lies, by the words nearest to it on its line, or else the next line with any. */
export function near(text: string, offset: number, start: string): string {
  const before = text.slice(0, offset).split('\n').at(-1)?.trim();
  if (before) return `after ${quote(before.length > 40 ? `…${before.slice(-40)}` : before)}`;
  const after = text.slice(offset).trim().split('\n')[0]?.trim();
  if (after) return `before ${quote(after)}`;
  return text.trim() ? `after ${quote(text.trim().split('\n').at(-1) ?? '')}` : start;
}

const without = (pattern: RegExp, text: string): string => text.replace(pattern, '');

export const spaceForTab: TextRule = ({ expected, actual, start }) => {
  if (without(/[ \t]/g, expected) !== without(/[ \t]/g, actual)) return undefined;
  const at = sharedStart(expected, actual);
  const cause = { '\t ': 'has a space where a tab belongs', ' \t': 'has a tab where a space belongs' }[
    `${expected[at]}${actual[at]}`
  ];
  return cause
    ? { message: `${cause.replace('a tab', 'a tab (\\t)')}, ${near(expected, at, start)}`, cause }
    : undefined;
};

/** The texts differ in white space alone: names the first difference. */
export const whiteSpace: TextRule = ({ expected, actual, start }) => {
  if (without(/[ \t\n]/g, expected) !== without(/[ \t\n]/g, actual)) return undefined;
  const [due = [], printed = []] = [expected, actual].map((text) => without(/[ \t]/g, text).match(/.+/g) ?? []);
  // As many lines with other contents, as in a drawing, are wrong lines.
  if (due.length === printed.length && due.some((line, index) => line !== printed[index])) return undefined;
  const at = sharedStart(expected, actual);
  const [wanted = '', got = ''] = [expected, actual].map((text) => /^[ \t\n]*/.exec(text.slice(at))?.[0]);
  const breaks = got.split('\n').length - wanted.split('\n').length;
  const extra = (breaks || got.length - wanted.length) > 0;
  const startsLine = at === 0 || expected[at - 1] === '\n' || (wanted.includes('\n') && got.includes('\n'));
  const thing = breaks
    ? startsLine
      ? 'blank line'
      : 'newline'
    : (extra ? got : wanted).startsWith('\t')
      ? 'tab'
      : 'space';
  const cause = extra ? `has an extra ${thing}` : `lacks a ${thing}`;
  return { message: `${cause} ${near(expected, at, start)}`, cause };
};
