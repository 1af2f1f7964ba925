/** The verdict on a suite's test is its framework's. Only a test that is seen to pass does. */
import type { Failure } from '../model/finding.js';
import { isFault, type Recording } from '../model/recording.js';
import type { ScriptTest, TestFailure } from '../model/suite.js';

export function judgeTest({ onlySays }: ScriptTest, recording: Recording): Failure[] {
  const failure = failureIn(recording);
  const hasBegun = recording.suite !== undefined;
  if (failure && hasBegun && onlySays !== undefined) return [{ kind: 'test', problem: 'withheld' }];
  return failure ? [failure] : [];
}

function failureIn({ suite, ending }: Recording): Failure | undefined {
  const outcome = suite?.[0]?.outcome;
  const failed = (problem: TestFailure['problem']): TestFailure => ({ kind: 'test', problem });
  if (outcome?.status === 'skipped') return failed('skipped');
  if (outcome && (outcome.credit ?? Number(outcome.status === 'passed')) === 1) return undefined;
  if (isFault(ending)) return ending;
  if (!outcome) return failed(ending.kind === 'exited' && (suite || ending.at) ? 'exited' : 'missing');
  if (outcome.status === 'passed') return failed('partial');
  const { relation, expected, actual, values, isReturned } = outcome.comparison ?? {};
  if (relation === 'equals' && values && isReturned) return { kind: 'returned', ...values };
  return { ...failed('failed'), relation, expected, actual };
}
