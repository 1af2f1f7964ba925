/** What a run leaves behind: its ending, its values and its files. */

import { compare } from '../compare/text.js';
import { fits } from '../compare/values.js';
import type { Script } from '../model/assignment.js';
import { sameBytes, textOf } from '../model/file.js';
import type { Failure } from '../model/finding.js';
import type { Recording } from '../model/recording.js';
import type { Expected, Value } from '../model/value.js';
import { jobFor } from '../play/play.js';
import { ownValue } from '../support/lists.js';
import type { Background } from './background.js';
import { judgeProperties } from './holds.js';

export function judgeOutcome(script: Script, recording: Recording, background: Background): Failure[] {
  return [
    ...judgeEnding(script, recording),
    ...judgeValues(script, recording, background),
    ...judgeProperties(script, recording),
    ...judgeEffects(script, recording),
    ...judgeFiles(script, recording, background),
  ];
}

export function judgeStages(
  { stages, ignore }: Script,
  { checks, ending }: Recording,
  { numberKinds }: Background,
): Failure[] {
  return stages.flatMap(({ returns, raises, after }, stage): Failure[] => {
    const checked = checks[stage];
    if (!checked) return ending.kind === 'exited' || ending.kind === 'returned' ? [{ kind: 'exited' }] : [];
    const { value = null, raised, inspected } = checked;
    if (raised && !raises) return [{ kind: 'crash', ...raised }];
    if (raises) {
      const failure = { kind: 'raises', expected: raises.error, raised, stage } as const;
      if (!raised || ![raised.error, ...(raised.bases ?? [])].includes(raises.error.replace(/.*\./, '')))
        return [failure];
      const difference = raises.message && compare(raises.message, raised.message, ignore);
      if (difference) return [{ ...failure, message: difference.expected }];
    }
    return judgeNames(after, inspected, returns, value, numberKinds).map((failure) => ({ ...failure, stage }));
  });
}

function judgeEnding(script: Script, { ending, stderr }: Recording): Failure[] {
  if (script.ending === 'returns' && ending.kind === 'exited') return [{ kind: 'exited' }];
  const { exit: expected } = script;
  const actual = ending.kind === 'exited' ? ending.status : 0;
  const isRight = expected === undefined || (expected === 'nonzero' ? actual !== 0 : expected === actual);
  const difference = script.stderr && compare(script.stderr, withoutLastNewline(stderr), script.ignore);
  return [
    ...(isRight ? [] : [{ kind: 'status', expected, actual } as const]),
    ...(difference ? [{ kind: 'stderr', expected: difference.expected, actual: difference.actual } as const] : []),
  ];
}

const withoutLastNewline = (text: string): string => text.replaceAll('\r\n', '\n').replace(/\n$/, '');

function judgeNames(
  after: Script['after'],
  inspected: Recording['inspected'],
  returns: Expected | undefined,
  value: Value,
  kinds: Background['numberKinds'],
): Extract<Failure, { kind: 'variable' | 'returned' }>[] {
  const variables = Object.entries(after).flatMap(([name, expected]) => {
    const actual = ownValue(inspected, name);
    return actual !== undefined && fits(expected, actual, kinds)
      ? []
      : [{ kind: 'variable', name, expected, actual } as const];
  });
  return returns === undefined || fits(returns, value, kinds)
    ? variables
    : [...variables, { kind: 'returned', expected: returns, actual: value }];
}

function judgeValues(
  { after, returns, outcomes }: Script,
  { returned, inspected }: Recording,
  { numberKinds }: Background,
): Failure[] {
  const failures: Failure[] = judgeNames(after, inspected, returns, returned[0] ?? null, numberKinds);
  if (!outcomes) return failures;
  const distinct = [...new Map(returned.map((value) => [JSON.stringify(value), value])).values()];
  const missing = outcomes.filter((outcome) => !distinct.some((value) => fits(outcome, value, numberKinds)));
  const strange = distinct.filter((value) => !outcomes.some((outcome) => fits(outcome, value, numberKinds)));
  return missing.length + strange.length > 0
    ? [...failures, { kind: 'outcomes', expected: outcomes, missing, strange }]
    : failures;
}

function judgeEffects({ calls, closesFiles }: Script, recording: Recording): Failure[] {
  const counts = Object.entries(calls).flatMap(([name, expected]): Failure[] => {
    const actual = ownValue(recording.calls, name) ?? 0;
    return actual === expected ? [] : [{ kind: 'calls', name, expected, actual }];
  });
  return closesFiles && recording.openFiles.length > 0 ? [...counts, { kind: 'open-file' }] : counts;
}

function judgeFiles(script: Script, recording: Recording, { files }: Background): Failure[] {
  return Object.entries(script.filesAfter).flatMap(([name, expected]): Failure[] => {
    const changes = { ...jobFor(script).files, ...recording.files };
    const data = Object.hasOwn(changes, name) ? changes[name] : files.find(({ path }) => path === name)?.data;
    if ('text' in expected) {
      const difference = compare(expected.text, withoutLastNewline(textOf(data)), script.ignore);
      if (!difference) return [];
      return [{ kind: 'file', name, expected: difference.expected, actual: difference.actual, exists: Boolean(data) }];
    }
    if ('exists' in expected && !expected.exists) return data ? [{ kind: 'file-state', name, problem: 'present' }] : [];
    if (!data) return [{ kind: 'file-state', name, problem: 'missing' }];
    if ('exists' in expected || sameBytes(expected.bytes, data)) return [];
    const offset = expected.bytes.findIndex((byte, index) => byte !== data[index]);
    return [{ kind: 'file-state', name, problem: 'bytes', offset: offset < 0 ? expected.bytes.length : offset }];
  });
}
