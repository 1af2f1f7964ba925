import type { Verdict } from '../judge/failure.js';
import { sharedStart } from '../judge/text.js';
import { choicesOf } from '../judge/values.js';
import type { Value } from '../run/value.js';
import type { Matcher } from '../spec/assignment.js';
import { listOf, plural } from '../support/text.js';
import { describeFault } from './faults.js';
import { actor, briefly, capital, type Finding, meaning, moment, quote, type Words } from './wording.js';

/** The meaning without its numbers and quoted values, which differ from case to case. */
const gist = (matcher: Matcher): string =>
  typeof matcher !== 'string' && !matcher.means
    ? meaning(matcher)
    : meaning(matcher)
        .replace(/^"\d+"$/, 'a certain number')
        .replace(/\d+/g, '…')
        .replace(/(?<=.)"([^":]*:)?[^"]*"/g, '"$1…"');

/** Says what went wrong, without a word on why. */
export function describeFailure(verdict: Verdict, words: Words): Finding {
  const { failure, recording } = verdict;
  const name = actor(verdict);
  const some = (values: Value[]): string =>
    listOf(
      [...values.slice(0, 3).map((value) => briefly(value, words)), ...(values.length > 3 ? ['others'] : [])],
      'or',
    );
  switch (failure.kind) {
    case 'empty':
      return {
        message: 'The file has no code in it. Check that you saved it, and handed in the right one.',
        cause: 'the file is empty',
      };
    case 'starter':
      return {
        message:
          'This is the starter, with no code added. Check that you saved your work, and handed in the right file.',
        cause: 'the starter is unchanged',
      };
    case 'unstarted':
      return {
        message: 'None of the functions is written yet, so there is nothing for this rule to judge.',
        cause: 'no function is written',
      };
    case 'output': {
      const start = failure.expected.slice(0, sharedStart(failure.expected, failure.actual)).lastIndexOf('\n') + 1;
      const [wanted, got] = [failure.expected, failure.actual].map((text) => text.slice(start).trim().split('\n')[0]);
      const what =
        wanted && got && wanted !== got ? `${quote(got)} where ${quote(wanted)} belongs` : 'other text than it must';
      return { message: `${moment(verdict, failure.turn)}, ${name} prints ${what}.`, cause: 'prints the wrong text' };
    }
    case 'not-shown':
      return {
        message: `${moment(verdict, failure.turn)}, ${name} must show ${meaning(failure.matcher)}, but does not.`,
        cause: `does not show ${gist(failure.matcher)}`,
      };
    case 'shown': {
      const why = typeof failure.matcher !== 'string' && failure.matcher.means ? ` (${failure.matcher.means})` : '';
      return {
        message: `${moment(verdict, failure.turn)}, ${name} shows ${quote(failure.found.trim())}${why}, which it must not do here.`,
        cause: `wrongly shows ${gist(failure.matcher)}`,
      };
    }
    case 'extra-read':
      return {
        message: `${moment(verdict, failure.turn)}, ${name} waits for another line, but it must finish here.`,
        cause: 'asks for more input than it should',
      };
    case 'ended-early': {
      const how =
        recording.ending.kind === 'returned'
          ? 'returns'
          : recording.ending.kind === 'exited' && recording.ending.at
            ? 'exits'
            : 'ends';
      const unused = failure.unused.length > 0 ? `: ${plural(failure.unused.length, 'line')} of input went unused` : '';
      return {
        message: `${moment(verdict, failure.turn)}, ${name} ${how}, but it must ask for another line${unused}.`,
        cause: 'ends before it has read all its input',
      };
    }
    case 'exited':
      return {
        message: `${name} ends the whole program with exit, but it must return to its caller.`,
        cause: `${name} exits in place of returning`,
      };
    case 'status':
      return {
        message: `The program ends with exit status ${failure.actual}, but it must be ${failure.expected}.`,
        cause: 'ends with the wrong exit status',
      };
    case 'returned':
      return {
        message: `${name} returns ${briefly(failure.actual, words)}, but it must return ${some(choicesOf(failure.expected))}.`,
        cause: `${name} returns a wrong value`,
      };
    case 'variable': {
      const state = failure.actual === undefined ? 'does not exist' : `is ${briefly(failure.actual, words)}`;
      return {
        message: `After ${name}, ${failure.name} ${state}, but it must be ${some(choicesOf(failure.expected))}.`,
        cause: `${name} leaves ${failure.name} wrong`,
      };
    }
    case 'outcomes':
      return failure.strange.length > 0
        ? {
            message: `${name} can return ${some(failure.strange)}, which must never come up.`,
            cause: `${name} can give a value that it must not`,
          }
        : {
            message: `Whatever chance gives, ${name} never returns ${some(failure.missing)}.`,
            cause: `${name} leaves some values out`,
          };
    case 'calls': {
      const times = (count: number): string => ['never', 'once', 'twice'][count] ?? `${count} times`;
      const duty = failure.expected === 0 ? 'must not call it here' : `must call it ${times(failure.expected)}`;
      const deed =
        failure.actual === 0 ? `never calls ${failure.name}` : `calls ${failure.name} ${times(failure.actual)}`;
      return {
        message: `${capital(name)} ${deed}, but it ${duty}.`,
        cause: `calls ${failure.name} too ${failure.actual > failure.expected ? 'often' : 'seldom'}`,
      };
    }
    case 'open-file':
      return {
        message: `${name} leaves ${quote(recording.openFiles[0]?.name ?? '')} open. Close the file before returning.`,
        cause: `${name} leaves a file open`,
      };
    case 'file':
      return {
        message: `Afterwards ${failure.name} ${failure.expected ? 'does not hold what it must' : 'must be empty, but is not'}.`,
        cause: `${failure.name} is wrong afterwards`,
      };
    default:
      return describeFault(failure);
  }
}
