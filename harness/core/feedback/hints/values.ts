import { choicesOf, fits, numberIn, same } from '../../compare/values.js';
import type { Expected } from '../../model/value.js';
import { actor, briefly, type Hint, showValue, typeOf } from '../wording.js';

export const printedNotReturned: Hint = (failed, words) => {
  const { finding, script, recording } = failed;
  if (script.returns === undefined || recording.returned[0] !== null) return undefined;
  // An empty string that is printed passes for a blank line, so the missing value is what is found.
  const texts =
    finding.kind === 'output'
      ? finding
      : finding.kind === 'returned' && recording.turns.at(-1)?.printed === '\n' && { expected: '', actual: '' };
  if (!texts) return undefined;
  const bare = (text: string): string => text.replace(/['"\s]/g, '');
  const isPrinted = (value: Expected): boolean =>
    bare(texts.actual) === bare(texts.expected + (typeof value === 'string' ? value : showValue(value, words)));
  if (!choicesOf(script.returns).some((value) => value !== null && isPrinted(value))) return undefined;
  const cause = `${actor(failed)} prints its result`;
  return {
    message: `${cause}, but it must return it: use return in place of printing.`,
    cause,
    at: finding.kind === 'returned' ? finding.printedAt : undefined,
  };
};

export const nothingReturned: Hint = (failed, words) => {
  const { finding } = failed;
  if (finding.kind !== 'returned' || finding.actual !== null) return undefined;
  const cause = `${actor(failed)} returns nothing`;
  return {
    message: `${cause} (${words.null}), but it must return ${briefly(choicesOf(finding.expected)[0] ?? null, words)}.`,
    cause,
  };
};

const isNumber = (value: Expected): boolean =>
  numberIn(value) !== undefined || (typeof value === 'object' && value !== null && '$near' in value);

export const wrongType: Hint = (failed, words) => {
  const { finding } = failed;
  if ((finding.kind !== 'returned' && finding.kind !== 'variable') || finding.actual === undefined) return undefined;
  const wanted = choicesOf(finding.expected).map((value) => typeOf(value, words));
  const got = typeOf(finding.actual, words);
  if (wanted.includes(got)) return undefined;
  // Between two numbers, the type is the mistake only if the value is right.
  if (
    numberIn(finding.actual) !== undefined &&
    choicesOf(finding.expected).some(isNumber) &&
    !fits(finding.expected, finding.actual, 1)
  )
    return undefined;
  const [subject, verb] =
    finding.kind === 'returned' ? [`${actor(failed)} returns`, 'return'] : [`${finding.name} is`, 'be'];
  return { message: `${subject} ${got}, but it must ${verb} ${wanted[0]}.`, cause: `${subject} the wrong type` };
};

export const argumentUnchanged: Hint = (failed) => {
  const { finding, script, recording } = failed;
  if (finding.kind !== 'variable' || !Array.isArray(finding.actual)) return undefined;
  const given = script.call?.findLast(({ target }) => target === finding.name);
  if (!given || !('value' in given) || !same(given.value, finding.actual)) return undefined;
  const name = actor(failed);
  const cause = `${name} does not change the list that it is given`;
  if (fits(finding.expected, recording.returned[0] ?? null))
    return { message: `${name} returns a new list, but it must change the list that it is given.`, cause };
  return {
    message: `${cause}. Change its items: the caller never sees "${finding.name} = …", or a change to a copy.`,
    cause,
  };
};

export const wrongItems: Hint = (failed, words) => {
  const { finding } = failed;
  if (finding.kind !== 'returned' || !Array.isArray(finding.expected) || !Array.isArray(finding.actual))
    return undefined;
  const { expected, actual } = finding;
  const subject = `The list that ${actor(failed)} returns`;
  const shared = Math.min(expected.length, actual.length);
  if (!same(expected.slice(0, shared), actual.slice(0, shared)) || shared === 0) return undefined;
  const item = briefly((actual.length > shared ? actual : expected)[shared] ?? null, words);
  return actual.length > shared
    ? {
        message: `${subject} has an extra item at the end: ${item}.`,
        cause: `${actor(failed)} returns too many items`,
      }
    : {
        message: `${subject} stops too soon: ${item} must come next.`,
        cause: `${actor(failed)} returns too few items`,
      };
};
