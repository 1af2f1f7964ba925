/** Takes a hook's frames out of a stream. A program can forge them, so nothing in one is trusted. */
import type { Frame } from '../../core/model/protocol.js';

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === 'string';
const count: Check = (value) => Number.isSafeInteger(value);
const flag: Check = (value) => typeof value === 'boolean';
const maybe =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function shape(fields: Record<string, Check>): Check {
  const checks = Object.entries(fields);
  return (value) =>
    isObject(value) &&
    checks.every(([key, check]) => check(value[key])) &&
    Object.keys(value).every((key) => Object.hasOwn(fields, key));
}

function variants(tag: string, table: Record<string, Record<string, Check>>): Check {
  const checks = new Map(Object.entries(table).map(([name, fields]) => [name, shape({ [tag]: text, ...fields })]));
  return (value) => isObject(value) && (checks.get(value[tag] as string)?.(value) ?? false);
}

function isValue(value: unknown, depth: number): boolean {
  if (!isObject(value)) return value !== undefined;
  if (depth > 100) return false;
  const items = listOf((item) => isValue(item, depth + 1));
  if (Array.isArray(value)) return items(value);
  const pairs = listOf((pair) => items(pair) && (pair as unknown[]).length === 2);
  const forms: Record<string, Check>[] = [{ $tuple: items }, { $map: pairs }, { $float: text }, { $other: text, text }];
  return forms.some((form) => shape(form)(value));
}

const value: Check = (item) => isValue(item, 0);
const place = shape({ file: text, line: count, function: maybe(text) });
const at = maybe(place);
const named = listOf(shape({ name: text, at }));

const fault = variants('kind', {
  crash: { error: text, message: text, frames: listOf(place) },
  syntax: { message: text, at },
  missing: { name: text, defined: named },
  unwritten: { name: text, at },
  parameters: { name: text, given: count, accepts: count, at },
  limit: { limit: (limit) => limit === 'cpu' || limit === 'memory', at },
});

const isFrame = variants('t', {
  read: { at, served: maybe(flag) },
  at: { at: place },
  draw: { range: maybe(count), shuffle: maybe(flag), at },
  loaded: { skipped: at },
  definition: { at: place },
  called: { name: text },
  'stand-in': { name: text, args: listOf(value) },
  returned: { value },
  done: { inspected: maybe((all) => isObject(all) && Object.values(all).every(value)), openFiles: maybe(named) },
  exit: { at },
  fault: { fault },
  error: { message: text },
  ended: { status: count },
});

const longestFrame = 4 * 2 ** 20;

/** A program sends the same few frames over and over. */
const known = new Map<string, Frame>();
const mostKnown = { frames: 5000, length: 200 };

/** Gives a function to feed with a stream's chunks. What is not a well-formed frame is text. */
export function frameReader(token: string, emit: (item: Buffer | Frame) => void): (chunk: Buffer) => void {
  const marker = Buffer.from(`\0${token}`);
  let held: Buffer | undefined;
  return (chunk) => {
    const data = held ? Buffer.concat([held, chunk]) : chunk;
    let from = 0;
    held = undefined;
    for (let start = data.indexOf(0); start >= 0; start = data.indexOf(0, Math.max(start + 1, from))) {
      const length = Math.min(marker.length, data.length - start);
      if (data.compare(marker, 0, length, start, start + length) !== 0) continue;
      const end = data.indexOf(10, start);
      if (end < 0 && data.length - start < longestFrame) {
        held = data.subarray(start);
        break;
      }
      if (start > from) emit(data.subarray(from, start));
      from = end < 0 ? data.length : end + 1;
      emit(parse(data.toString('utf8', start + marker.length, from)) ?? data.subarray(start + marker.length, from));
    }
    const rest = data.subarray(from, data.length - (held?.length ?? 0));
    if (rest.length > 0) emit(rest);
  };
}

function parse(json: string): Frame | undefined {
  if (known.has(json)) return known.get(json);
  try {
    const frame = JSON.parse(json);
    if (!isFrame(frame)) return undefined;
    if (known.size >= mostKnown.frames) known.clear();
    if (json.length < mostKnown.length && (frame.t === 'at' || frame.t === 'read')) known.set(json, frame);
    return frame;
  } catch {
    return undefined;
  }
}
