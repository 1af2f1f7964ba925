import type { Verdict } from '../judge/failure.js';
import type { Language } from '../languages/language.js';
import type { Statement } from '../run/job.js';
import type { Value } from '../run/value.js';
import type { Matcher } from '../spec/assignment.js';
import { clip, oneLine } from '../support/text.js';

export type Words = Language['words'];

/** `message` is for one student. `cause` holds none of the case's data, so that equal mistakes can be grouped. */
export interface Finding {
  message: string;
  cause: string;
  /** The mistake is something left out, so no statement that ran is to blame. */
  absence?: boolean;
}

/** Names the cause of a failure, where it is sure of it. */
export type Hint = (verdict: Verdict, words: Words) => Finding | undefined;

export const quote = (text: string): string => `"${oneLine(clip(text, 60))}"`;

export const meaning = (matcher: Matcher): string =>
  typeof matcher === 'string'
    ? matcher.trim().includes('\n')
      ? 'the text below'
      : quote(matcher)
    : (matcher.means ?? `text that matches /${matcher.pattern}/`);

export function showValue(value: Value, words: Words): string {
  const all = (items: Value[]): string => items.map((item) => showValue(item, words)).join(', ');
  if (value === null || typeof value === 'boolean') return words[`${value}`];
  if (typeof value === 'number') return String(value);
  if (typeof value === 'string') return `'${oneLine(value.replace(/['\\]/g, '\\$&'))}'`;
  if (Array.isArray(value)) return `[${all(value)}]`;
  if ('$tuple' in value) return `(${all(value.$tuple)}${value.$tuple.length === 1 ? ',' : ''})`;
  if ('$map' in value) return `{${value.$map.map(([key, item]) => `${all([key])}: ${all([item])}`).join(', ')}}`;
  return '$float' in value ? value.$float : value.text;
}

export const briefly = (value: Value, words: Words): string => clip(showValue(value, words), 60);

export function typeOf(value: Value, words: Words): string {
  if (value === null) return words.null;
  if (typeof value === 'boolean') return `${words.true} or ${words.false}`;
  if (typeof value === 'number') return Number.isInteger(value) ? 'a whole number' : 'a float';
  if (typeof value === 'string') return 'a string';
  if (Array.isArray(value)) return 'a list';
  if ('$other' in value) return `a value of type ${clip(value.$other, 40)}`;
  return '$tuple' in value ? 'a tuple' : '$map' in value ? 'a dictionary' : 'a float';
}

export function showStatement(statement: Statement, words: Words): string {
  const right =
    'callee' in statement
      ? `${statement.callee}(${statement.args.map((arg) => ('name' in arg ? arg.name : showValue(arg.value, words))).join(', ')})`
      : showValue(statement.value, words);
  return statement.target ? `${statement.target} = ${right}` : right;
}

/** The function that a run calls last, or else the program. */
export function actor({ run }: Verdict): string {
  const last = run.call?.findLast((statement) => 'callee' in statement);
  return last ? last.callee : 'the program';
}

export const capital = (text: string): string => text.replace(/^the /, 'The ');

/** "After you type "x"", or "At the start". */
export function moment({ recording }: Verdict, turn: number): string {
  const typed = recording.turns[turn - 1]?.typed;
  return typed === undefined ? 'At the start' : `After ${typed === '' ? 'an empty line' : quote(typed)} is typed`;
}
