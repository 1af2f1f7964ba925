import { choicesOf, fits, same } from '../../judge/values.js';
import type { Value } from '../../run/value.js';
import { actor, briefly, type Hint, showValue, typeOf } from '../wording.js';

export const printedNotReturned: Hint = (verdict, words) => {
  const { failure, run, recording } = verdict;
  if (failure.kind !== 'output' || run.returns === undefined || recording.returned[0] !== null) return undefined;
  const bare = (text: string): string => text.replace(/['"\s]/g, '');
  const isPrinted = (value: Value): boolean =>
    bare(failure.actual) === bare(failure.expected + (typeof value === 'string' ? value : showValue(value, words)));
  if (!choicesOf(run.returns).some((value) => value !== null && isPrinted(value))) return undefined;
  const cause = `${actor(verdict)} prints its result`;
  return { message: `${cause}, but it must return it: use return in place of printing.`, cause };
};

export const nothingReturned: Hint = (verdict, words) => {
  const { failure } = verdict;
  if (failure.kind !== 'returned' || failure.actual !== null) return undefined;
  const cause = `${actor(verdict)} returns nothing`;
  return {
    message: `${cause} (${words.null}), but it must return ${briefly(choicesOf(failure.expected)[0] ?? null, words)}.`,
    cause,
  };
};

export const wrongType: Hint = (verdict, words) => {
  const { failure } = verdict;
  if ((failure.kind !== 'returned' && failure.kind !== 'variable') || failure.actual === undefined) return undefined;
  const wanted = choicesOf(failure.expected).map((value) => typeOf(value, words));
  const got = typeOf(failure.actual, words);
  if (wanted.includes(got)) return undefined;
  const [subject, verb] =
    failure.kind === 'returned' ? [`${actor(verdict)} returns`, 'return'] : [`${failure.name} is`, 'be'];
  return { message: `${subject} ${got}, but it must ${verb} ${wanted[0]}.`, cause: `${subject} the wrong type` };
};

export const argumentUnchanged: Hint = (verdict) => {
  const { failure, run, recording } = verdict;
  if (failure.kind !== 'variable' || !Array.isArray(failure.actual)) return undefined;
  const given = run.call?.findLast(({ target }) => target === failure.name);
  if (!given || !('value' in given) || !same(given.value, failure.actual)) return undefined;
  const name = actor(verdict);
  const cause = `${name} does not change the list that it is given`;
  if (fits(failure.expected, recording.returned[0] ?? null))
    return { message: `${name} returns a new list, but it must change the list that it is given.`, cause };
  return {
    message: `${cause}. Note that "${failure.name} = …" would make a new list, which the caller never sees.`,
    cause,
  };
};

export const wrongItems: Hint = (verdict, words) => {
  const { failure } = verdict;
  if (failure.kind !== 'returned' || !Array.isArray(failure.expected) || !Array.isArray(failure.actual))
    return undefined;
  const { expected, actual } = failure;
  const subject = `The list that ${actor(verdict)} returns`;
  const shared = Math.min(expected.length, actual.length);
  if (!same(expected.slice(0, shared), actual.slice(0, shared)) || shared === 0) return undefined;
  const item = briefly((actual.length > shared ? actual : expected)[shared] ?? null, words);
  return actual.length > shared
    ? {
        message: `${subject} has an extra item at the end: ${item}.`,
        cause: `${actor(verdict)} returns too many items`,
      }
    : {
        message: `${subject} stops too soon: ${item} must come next.`,
        cause: `${actor(verdict)} returns too few items`,
      };
};
