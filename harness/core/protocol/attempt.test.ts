import { expect, test } from 'vitest';
import { bytesOf } from '../model/file.js';
import { createJob } from '../model/job.js';
import { createRecording } from '../model/recording.js';
import { KnownHangs } from './known-hangs.js';
import { SkippedStatements } from './skipped-statements.js';

const files = (text) => ({ files: { a: bytesOf(text) } });
const calling = (callee) => ({ call: [{ callee, args: [] }] });

test('skipped statements are remembered for the same arguments, files and variables, and are bounded', async () => {
  const skipped = new SkippedStatements();
  const attempts = async (job, starts = (skip) => ['a', 'b'][skip.length]) => {
    let count = 0;
    await skipped.run(createJob({ call: [], ...files('1'), ...job }), async (skip) => ({
      count: count++,
      starts: starts(skip),
    }));
    return count;
  };
  expect([await attempts({}), await attempts(calling('f'))]).toEqual([3, 1]);
  for (const other of [{ args: ['x'] }, files('2'), { variables: { x: 1 } }, { hidden: true }])
    expect(await attempts(other)).toBe(3);
  expect(await attempts({ args: ['endless'] }, (skip) => String(skip.length))).toBe(41);
});

function repeats(job, others, { whileLoading = false, at = { file: 'a', line: 1 }, ...fields } = {}) {
  const hangs = new KnownHangs();
  hangs.note(createJob(job), {
    recording: { ...createRecording({ kind: 'limit', limit: 'cpu', at: at || undefined }), ...fields },
    whileLoading,
  });
  return others.map((other) => hangs.recordingOf(createJob({ ...job, ...other })) !== undefined);
}

test('a hang is known only for a job that gives the program all that it had been given', () => {
  const draws = (...indexes) => ({ draws: indexes.map((index) => ({ index, count: 9 })) });
  const job = { ...files('1'), ...draws(1, 2), ahead: ['a', 'b'] };
  const run = { turns: [{ input: { line: 'a' } }, {}], draws: [{ turn: 0 }] };
  expect(repeats(job, [files('1'), draws(1, 5), { ahead: ['a', 'c'] }], run)).toEqual([true, true, true]);
  const others = [
    files('2'),
    draws(2, 2),
    { ahead: ['b'] },
    { ahead: undefined },
    { args: ['x'] },
    { now: 1 },
    { hidden: true },
    { standIns: ['f'] },
    calling('f'),
  ];
  expect(repeats(job, others, run)).toEqual(others.map(() => false));
  expect(repeats(job, [draws(1, 5)], { ...run, at: false })).toEqual([false]);
});

test('a hang while loading holds for every call, if the hook reported it', () => {
  const others = [calling('f'), calling('g')];
  expect(repeats(calling('f'), others)).toEqual([true, false]);
  expect(repeats(calling('f'), others, { whileLoading: true })).toEqual([true, true]);
  expect(repeats(calling('f'), others, { whileLoading: true, at: false })).toEqual([true, false]);
});
