/** What a program that forges frames can send, and the recording that comes of it. */
import fc from 'fast-check';
import { bytesOf } from '../core/model/file.js';
import type { Job } from '../core/model/job.js';
import type { Player, Recording } from '../core/model/recording.js';
import { Recorder } from '../core/play/recorder.js';
import { FrameReader, type StreamItem } from '../core/protocol/frame-reader.js';
import { Transcriber } from '../core/protocol/transcriber.js';
import { soup } from './fuzz.js';

type Fields = Record<string, fc.Arbitrary<unknown>>;

const words = ['', 'f', 'x', 'main', '__proto__', 'constructor', 'toString', 'ValueError', '(', '\n', '\ud800', '../a'];
const text = fc.constantFrom(...words);
const whole = fc.constantFrom(0, 1, 2, 3, -1, 139, 2 ** 31, 2 ** 53, -1e300);
const few = <T>(item: fc.Arbitrary<T>): fc.Arbitrary<T[]> => fc.array(item, { maxLength: 3 });
const shape = (required: Fields, optional: Fields = {}): fc.Arbitrary<unknown> =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });
const byName = (item: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> => fc.dictionary(text, item, { maxKeys: 2 });

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, whole, fc.constantFrom(null, true, 0.5)),
    few(tie('value')),
    shape({ $tuple: few(tie('value')) }),
    shape({ $set: few(tie('value')) }),
    shape({ $map: few(fc.tuple(tie('value'), tie('value'))) }),
    shape({ $float: fc.constantFrom('nan', '-inf', '1.', '-0', '1e999') }),
    shape({ $int: fc.constantFrom('-0', '9'.repeat(400)) }),
    shape({ $object: text, fields: byName(tie('value')) }),
    shape({ $other: text, text }),
  ),
}));
const location = shape({ file: text, line: whole }, { function: text, source: text });
const at = shape(
  { file: fc.oneof(fc.constant('main'), text), line: whole },
  { function: text, callers: few(location) },
);
const named = few(shape({ name: text }, { at }));
const diagnostics = few(shape({ message: text }, { at }));
const errors = fc.constantFrom('NameError', 'TypeError', 'EOFError', 'SIGSEGV', 'NullPointerException');
const thrown = { error: fc.oneof(text, errors), message: text, frames: few(at) };
const flag = fc.boolean();
const tagged =
  (tag: string) =>
  (name: string, required: Fields = {}, optional: Fields = {}): fc.Arbitrary<unknown> =>
    shape({ [tag]: fc.constant(name), ...required }, optional);
const [kind, t] = [tagged('kind'), tagged('t')];

const fault = fc.oneof(
  kind('crash', thrown, { bases: few(text), loading: flag, warnings: diagnostics }),
  kind('syntax', { message: text }, { at }),
  kind('build', { errors: diagnostics, output: text }),
  kind('missing', { name: text, defined: named }),
  kind('parameters', { name: text, given: whole, accepts: whole }, { signature: text, at }),
  kind('limit', { limit: fc.constantFrom('cpu', 'idle', 'output', 'memory', 'processes', 'files') }, { at }),
  kind('encoding'),
);
const checked = t('checked', {}, { value, raised: shape(thrown), inspected: byName(value) });
const done = t('done', {}, { inspected: byName(value), openFiles: named });
const frame = fc.oneof(
  t('read', {}, { at, served: flag }),
  t('at', { at }),
  t('draw', {}, { range: whole, low: whole, shuffle: flag, unscripted: text, at }),
  t('starts', { statement: text }),
  t('loaded'),
  t('note', { code: text }, { detail: text, at }),
  t('definition', { at }),
  t('called', { name: text }),
  t('stand-in', { name: text, args: few(value) }, { variables: byName(value) }),
  checked,
  t('returned', { value }),
  done,
  t('tested', { passed: whole, failed: whole }, { at }),
  t('exit', {}, { at }),
  t('fault', { fault }),
  t('ended', { status: whole }),
  shape({ t: text }, { at: fc.jsonValue({ maxDepth: 2 }) }),
);

export const token = 'TOKEN';
const printed = soup(['Name: ', 'name:', 'Hi Ada', '3', '\n', '\r', ' ', '\t', 'é', '\0', '\0TOK', '\x1b[1m'], 4);

const sent = (frames: fc.Arbitrary<unknown>): fc.Arbitrary<string> =>
  frames.map((one) => `\0${token}${JSON.stringify(one)}\n`);
const any = (maxLength: number): fc.Arbitrary<string> =>
  fc
    .array(fc.oneof(printed, { arbitrary: sent(frame), weight: 3 }), { maxLength, size: 'max' })
    .map((all) => all.join(''));
/** Chance alone seldom gives the frames of a call in their order. */
const ofCall = [t('loaded'), checked, t('returned', { value }), done].flatMap((frames) => [sent(frames), any(1)]);

/** Printed text and frames, most of them well-formed. */
export const forgedStream: fc.Arbitrary<string> = fc.oneof(
  any(12),
  fc.tuple(...ofCall).map((all) => all.join('')),
);

export function itemsOf(stream: string | Uint8Array, chunkSize = Number.POSITIVE_INFINITY): StreamItem[] {
  const [items, data]: [StreamItem[], Uint8Array] = [[], typeof stream === 'string' ? bytesOf(stream) : stream];
  const reader = new FrameReader(token, (item) => items.push(item));
  for (let from = 0; from < data.length; from += chunkSize) reader.feed(data.subarray(from, from + chunkSize));
  return items;
}

export async function recordingOf(items: StreamItem[], job: Job, player: Player): Promise<Recording> {
  const recorder = new Recorder(player);
  const transcriber = new Transcriber(job, recorder, 100_000);
  for (const item of items) {
    const demand = transcriber.take(item);
    if (demand?.t === 'ended') transcriber.ending ??= transcriber.exited(demand.status);
    if (demand?.t === 'read' && !transcriber.inputHasEnded && !(await recorder.read(demand)))
      transcriber.ending = { kind: 'waiting' };
  }
  return { ...recorder.recording, ending: transcriber.ending ?? transcriber.exited(0) };
}
