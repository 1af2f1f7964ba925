/** Words for a suite's test that failed. */
import type { FailedRun } from '../model/graded.js';
import type { Comparison, TestFailure } from '../model/suite.js';
import { clip, oneLine } from '../support/text.js';
import type { Explanation } from './wording.js';

const short = (text = ''): string => clip(oneLine(text), 80);

const duties: Record<Comparison['relation'], string> = {
  equals: 'be',
  differs: 'not be',
  near: 'be close to',
  less: 'be less than',
  'at-most': 'be at most',
  greater: 'be more than',
  'at-least': 'be at least',
  is: 'be the very object',
  'is-not': 'not be the very object',
  in: 'be in',
  'not-in': 'not be in',
  contains: 'contain',
  lacks: 'not contain',
  matches: 'match',
  instance: 'be of the type',
  true: 'be true',
  false: 'be false',
  raises: 'raise',
};

export function describeTestFailure(failure: TestFailure, failed: FailedRun): Explanation {
  const percent = Math.floor((failed.recording.test?.credit ?? 0) * 100);
  switch (failure.problem) {
    case 'failed':
      return describeAssertion(failure, failed);
    case 'withheld':
      return { message: oneLine(failed.script.test?.onlySays || 'The test fails.'), cause: 'fails a test' };
    case 'partial':
      return { message: `The test gives ${percent}% of its points.`, cause: 'earns part of a test' };
    case 'skipped':
      return { message: 'The test was skipped, and so has not passed.', cause: 'a test is skipped' };
    case 'exited':
      return {
        message: 'The program was ended with exit before the test was over. Return in place of exiting.',
        cause: 'exits during a test',
      };
    case 'missing':
      return { message: 'The test gave no result, and so has not passed.', cause: 'a test gives no result' };
  }
}

function describeAssertion({ relation, expected, actual }: TestFailure, { recording }: FailedRun): Explanation {
  const { call, statement, comparison } = recording.test ?? {};
  const name = call && short(call.name);
  const cause = name ? `${name} fails a test` : 'fails a test';
  if (!relation) return { message: statement ? `The test fails at: ${short(statement)}` : 'The test fails.', cause };
  if (relation === 'raises') {
    const deed = actual === undefined ? 'nothing' : short(actual);
    return { message: `${name ?? 'The program'} must raise ${short(expected)}, but raises ${deed}.`, cause };
  }
  const duty = [duties[relation], ...(expected === undefined ? [] : [short(expected)])].join(' ');
  const deed = name && comparison?.isReturned ? `${name} returns` : 'The test gets';
  return { message: `${deed} ${short(actual)}, but that must ${duty}.`, cause };
}

/** What the test's author wrote for this failure, with a bar between its lines. */
export function authorSays({ recording }: FailedRun): string | undefined {
  const message = recording.test?.message?.trim();
  return message ? `The test says: ${clip(message.replace(/\s*\n\s*/g, ' | '), 1000)}` : undefined;
}
