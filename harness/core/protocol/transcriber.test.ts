import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf } from '../model/file.js';
import { createJob } from '../model/job.js';
import { Recorder } from '../play/recorder.js';
import { FrameReader } from './frame-reader.js';
import { Transcriber } from './transcriber.js';

/** Strings are printed, and objects are sent as frames. */
function transcribe(job, items) {
  const recorder = new Recorder(() => undefined);
  const transcriber = new Transcriber(createJob(job), recorder, 1000);
  const reader = new FrameReader('T', (item) => transcriber.take(item));
  const stream = bytesOf(items.map((item) => (item.t ? `\0T${JSON.stringify(item)}\n` : item)).join(''));
  for (let from = 0; from < stream.length; from += 65_536) reader.feed(stream.subarray(from, from + 65_536));
  const { recording } = recorder;
  return { ...recording, printed: recording.turns[0].printed, ending: transcriber.ending, starts: transcriber.starts };
}

const at = { file: 'a', line: 1 };
const checked = { callee: 'f', args: [], check: { inspect: ['x'] } };
const loaded = { t: 'loaded' };

test('every field of every frame reaches the recording', () => {
  const place = { ...at, function: 'f', callers: [{ ...at, function: 'g' }] };
  const value = [{ $set: [{ $int: '-9007199254740993' }] }, { $object: 'P', fields: { x: { $float: '-inf' } } }];
  const raised = { error: 'E', bases: ['B'], message: 'm', frames: [at] };
  const fault = { kind: 'crash', ...raised, loading: true, warnings: [{ message: 'w', at }] };
  const draw = { range: 6, low: -1, unscripted: 'gauss', at };
  const frames = [
    ...[loaded, { t: 'at', at: place }, { t: 'draw', ...draw }, { t: 'note', code: 'c', detail: 'd', at }],
    ...[
      { t: 'checked', value },
      { t: 'definition', at },
      { t: 'checked', raised, inspected: { x: 1 } },
    ],
    ...[{ t: 'tested', passed: 1, failed: 2, at }, { t: 'fault', fault }, 'too late'],
  ];
  const { printed, turns, draws, notes, checks, tests, ending } = transcribe({ call: [checked, checked] }, frames);
  expect({ printed, sources: turns[0].sources, draws, notes, checks, tests, ending }).toEqual({
    printed: '',
    sources: [{ offset: 0, at: place }],
    draws: [{ ...draw, turn: 0 }],
    notes: [{ code: 'c', detail: 'd', at }],
    checks: [
      { value, inspected: {} },
      { raised, inspected: { x: 1 }, definition: at },
    ],
    tests: { passed: 1, failed: 2, at },
    ending: fault,
  });
});

test('notes, checks and values are bounded, and only the calls asked for are counted', () => {
  const flood = Array.from({ length: 100 }, (_, index) => [
    ...[
      { t: 'note', code: `c${index >> 1}` },
      { t: 'checked', value: 1 },
      { t: 'returned', value: 1 },
    ],
    ...[
      { t: 'called', name: `f${index}` },
      { t: 'called', name: 'toString' },
    ],
  ]);
  const { notes, checks, returned, calls } = transcribe(
    { call: [checked], repeat: 2, count: ['toString'] },
    flood.flat(),
  );
  expect([new Set(notes.map(({ code }) => code)).size, notes.length, checks.length, returned.length]).toEqual([
    20, 20, 2, 2,
  ]);
  expect(calls).toEqual({ toString: 100 });
});

test('a frame that is too long, or cut short, is never printed text', () => {
  const value = 'x'.repeat(5 * 2 ** 20);
  const frames = [loaded, { value, t: 'checked' }, { t: 'returned', value }, '\0T{"t":"retu', { t: 'done' }];
  const unknown = { $other: 'value' };
  expect(transcribe({ call: [checked] }, frames)).toMatchObject({
    printed: '',
    checks: [{ value: unknown, inspected: { x: unknown } }],
    returned: [unknown],
    ending: { kind: 'returned' },
  });
});

test('loading can hide text, or abandon a run, only before the statements of a call', () => {
  const starts = { t: 'starts', statement: 's' };
  expect(transcribe({ call: [] }, [starts]).starts).toBe('s');
  expect(transcribe({ call: [] }, ['a', loaded, 'b', loaded, starts])).toMatchObject({
    printed: 'b',
    starts: undefined,
  });
  expect(transcribe({}, ['a', starts, loaded, { t: 'done' }])).toMatchObject({
    printed: 'a',
    starts: undefined,
    ending: undefined,
  });
});

test('no frame that a program can make up throws', () => {
  const kinds = fc.constantFrom(
    ...'read at draw starts loaded note called checked returned done tested fault'.split(' '),
  );
  const keys = fc.constantFrom(...'at value raised inspected fault name code statement range __proto__'.split(' '));
  const frame = fc
    .tuple(kinds, fc.dictionary(keys, fc.jsonValue(), { maxKeys: 2 }))
    .map(([t, rest]) => ({ ...rest, t }));
  const holds = (items) => void expect(transcribe({ call: [checked] }, items).turns).toHaveLength(1);
  fc.assert(fc.property(fc.array(fc.oneof(frame, fc.string({ unit: 'binary' }))), holds), { seed: 1, numRuns: 300 });
});

test('a character may be cut anywhere, but not left open', () => {
  const outcomeOf = (...pieces) => {
    const recorder = new Recorder(() => undefined);
    const transcriber = new Transcriber(createJob(), recorder, 1000);
    for (const piece of pieces) transcriber.take(Uint8Array.from(piece));
    const { kind } = transcriber.ending ?? transcriber.exited(0);
    return kind === 'exited' ? recorder.recording.turns[0].printed : kind;
  };
  const bytes = bytesOf('a€b😀c');
  for (let first = 0; first <= bytes.length; first++)
    for (let second = first; second <= bytes.length; second++)
      expect(outcomeOf(bytes.slice(0, first), bytes.slice(first, second), bytes.slice(second))).toBe('a€b😀c');
  expect([outcomeOf([97], [0xe2], [98]), outcomeOf([0xe2, 98]), outcomeOf([97], [0xe2])]).toEqual(
    Array(3).fill('encoding'),
  );
});
