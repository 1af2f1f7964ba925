import { sharedStart } from '../compare/text.js';
import type { Matcher } from '../model/assignment.js';
import type { FailedRun } from '../model/graded.js';
import type { Argument, Invocation, Statement } from '../model/job.js';
import type { Language } from '../model/language.js';
import type { Location } from '../model/location.js';
import { inputText, type RecordedTurn } from '../model/recording.js';
import type { Expected } from '../model/value.js';
import { byName, clip, listOf, oneLine } from '../support/text.js';

export type Words = Language['words'];

/** `message` is for one student. `cause` holds none of the case's data, so that equal mistakes can be grouped. */
export interface Explanation {
  message: string;
  cause: string;
  /** The mistake is something left out, so no statement that ran is to blame. */
  absence?: boolean;
  /** Where to look, if not where the finding showed. */
  at?: Location | undefined;
}

/** Names the cause of a failure, where it is sure of it. */
export type Hint = (failed: FailedRun, words: Words, endOfInput?: RegExp) => Explanation | undefined;

const mostQuoted = 60;

export const quote = (text: string): string => `"${oneLine(clip(text, mostQuoted))}"`;

/** Two texts that differ, from a little before the difference if it would otherwise be cut off. */
function fromDifference(a: string, b: string): [string, string] {
  const at = sharedStart(a, b);
  if (at < mostQuoted - 15 || Math.max(a.length, b.length) <= mostQuoted) return [a, b];
  const before = a.slice(at - 30, at).replace(/^\S*\s(?=.{10})|^[\udc00-\udfff]/, '');
  return [`…${before}${a.slice(at)}`, `…${before}${b.slice(at)}`];
}

export const quotesApart = (a: string, b: string): [string, string] =>
  fromDifference(a, b).map(quote) as [string, string];

export const valuesApart = (a: Expected, b: Expected, words: Words): [string, string] =>
  fromDifference(showValue(a, words), showValue(b, words)).map((text) => clip(text, mostQuoted)) as [string, string];

export const meaning = (matcher: Matcher): string =>
  typeof matcher === 'string'
    ? matcher.trim().includes('\n')
      ? 'the text below'
      : quote(matcher)
    : 'near' in matcher
      ? `a number within ${matcher.within} of ${matcher.near}`
      : (matcher.means ?? `text that matches /${matcher.pattern}/`);

export function showValue(value: Expected, words: Words): string {
  const all = (items: Expected[]): string => items.map((item) => showValue(item, words)).join(', ');
  if (value === null || typeof value === 'boolean') return words[`${value}`];
  if (typeof value === 'number') return String(value);
  if (typeof value === 'string') return `'${oneLine(value.replace(/['\\]/g, '\\$&'))}'`;
  if (Array.isArray(value)) return `[${all(value)}]`;
  if ('$tuple' in value) return `(${all(value.$tuple)}${value.$tuple.length === 1 ? ',' : ''})`;
  if ('$map' in value) return `{${value.$map.map(([key, item]) => `${all([key])}: ${all([item])}`).join(', ')}}`;
  if ('$set' in value)
    return value.$set.length > 0
      ? `{${value.$set
          .map((item) => showValue(item, words))
          .sort(byName)
          .join(', ')}}`
      : 'an empty set';
  if ('$object' in value)
    return `${oneLine(value.$object)}(${Object.entries(value.fields)
      .map(([name, item]) => `${oneLine(name)}=${all([item])}`)
      .join(', ')})`;
  if ('$oneOf' in value)
    return listOf(
      value.$oneOf.map((item) => showValue(item, words)),
      'or',
    );
  if ('$near' in value) return `${value.$near} (to within ${value.within})`;
  if ('$float' in value) return value.$float.replace(/nan|inf/, (word) => words[word as 'nan' | 'inf'] ?? word);
  return '$int' in value ? value.$int : value.text;
}

/** A value has one null, which stands for JavaScript's `undefined` too. These words have the one that was returned. */
export function wordsForResult({ finding, recording }: FailedRun, words: Words): Words {
  const isUndefined = recording.isUndefined || recording.test?.comparison?.actual === 'undefined';
  return isUndefined && (finding.kind === 'returned' || finding.kind === 'holds')
    ? { ...words, null: words.undefined ?? words.null }
    : words;
}

export const briefly = (value: Expected, words: Words): string => clip(showValue(value, words), mostQuoted);

export function typeOf(value: Expected, words: Words): string {
  if (value === null) return words.null;
  if (typeof value === 'boolean') return `${words.true} or ${words.false}`;
  if (typeof value === 'number') return Number.isInteger(value) ? 'a whole number' : 'a float';
  if (typeof value === 'string') return 'a string';
  if (Array.isArray(value)) return 'a list';
  if ('$other' in value) return value.$other === 'undefined' ? value.text : `a value of type ${clip(value.$other, 40)}`;
  if ('$object' in value) return `an object of class ${oneLine(clip(value.$object, 40))}`;
  if ('$set' in value || '$int' in value) return '$set' in value ? 'a set' : 'a whole number';
  return '$tuple' in value ? 'a tuple' : '$map' in value ? 'a dictionary' : 'a float';
}

export function showStatement(statement: Statement, words: Words): string {
  const show = (arg: Argument): string => ('name' in arg ? arg.name : showValue(arg.value, words));
  const invocation = ({ callee, args, named = {} }: Invocation): string =>
    callee === '=='
      ? args.map(show).join(' == ')
      : `${callee}(${[...args.map(show), ...Object.entries(named).map(([name, arg]) => `${name}=${show(arg)}`)].join(', ')})`;
  const right = 'callee' in statement ? (statement.code ?? invocation(statement)) : show(statement);
  return statement.target ? `${statement.target} = ${right}` : right;
}

/** The function that a run calls last, or else the program. */
export function actor({ script, recording }: FailedRun): string {
  if (recording.test?.call) return clip(oneLine(recording.test.call.name), 60);
  const last = script.call?.findLast((statement) => 'callee' in statement || 'name' in statement);
  if (!last) return 'the program';
  // A built-in is named with what it is used on.
  const isPlain = 'callee' in last && !['str', 'len', '=='].includes(last.callee);
  return isPlain
    ? last.callee
    : showStatement({ ...last, target: undefined }, { null: 'null', true: 'true', false: 'false' });
}

export const typedIn = (turn: Pick<RecordedTurn, 'input'> | undefined): string | undefined =>
  turn?.input && inputText(turn.input);

export const capital = (text: string): string => text.replace(/^the /, 'The ');

/** "After you type "x"", or "At the start". */
export function moment({ script, recording }: FailedRun, turn: number): string {
  const before = recording.turns[turn - 1];
  if (before?.input && 'end' in before.input) return 'At the end of input';
  return before?.input ? `After ${answerIn(before)} is typed` : script.stdin ? 'On this input' : 'At the start';
}

/** What was typed in a turn, as part of a sentence. */
export function answerIn(turn: Pick<RecordedTurn, 'input'> | undefined): string {
  const { input = { line: '' } } = turn ?? {};
  return 'line' in input
    ? input.line
      ? quote(input.line)
      : 'an empty line'
    : 'end' in input
      ? 'the end of input'
      : 'Ctrl-C';
}
