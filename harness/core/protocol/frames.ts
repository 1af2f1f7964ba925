/** Checks a hook's frames. A program can forge them, so nothing in one is trusted. */

import type { Frame } from '../model/protocol.js';
import { relations } from '../model/suite.js';

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === 'string';
const whole: Check = (value) => Number.isInteger(value);
const count: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const matching =
  (pattern: RegExp): Check =>
  (value) =>
    typeof value === 'string' && pattern.test(value);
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

const recordOf =
  (check: Check): Check =>
  (value) =>
    isObject(value) && !Array.isArray(value) && Object.values(value).every(check);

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

const mostDepth = 200;

function valueWithin(depth: number): Check {
  const inner: Check = depth > 0 ? valueWithin(depth - 1) : () => false;
  const items = listOf(inner);
  const forms = [
    items,
    shape({ $tuple: items }),
    shape({ $set: items }),
    shape({ $map: listOf((pair) => items(pair) && (pair as unknown[]).length === 2) }),
    shape({ $float: matching(/^(-?inf|nan|-?\d+(\.\d*)?([eE][+-]?\d+)?)$/) }),
    shape({ $int: matching(/^-?\d+$/) }),
    shape({ $object: text, fields: recordOf(inner) }),
    shape({ $other: text, text }),
  ];
  return (value) => {
    if (isObject(value)) return forms.some((form) => form(value));
    return typeof value === 'number' ? Number.isFinite(value) : value !== undefined;
  };
}

const value = valueWithin(mostDepth);
const values = maybe(recordOf(value));
const stackFrame = { file: text, line: whole, function: maybe(text), source: maybe(text) };
const place = shape({ ...stackFrame, callers: maybe(listOf(shape(stackFrame))) });
const at = maybe(place);
const named = listOf(shape({ name: text, at }));
const diagnostics = listOf(shape({ message: text, at }));
const thrown = { error: text, bases: maybe(listOf(text)), message: text, frames: listOf(place) };

const stuck = shape({ unchanged: listOf(shape({ name: text, text })) });
const seen = shape({
  text,
  type: text,
  length: maybe(count),
  value: maybe(value),
  id: maybe(count),
  outer: maybe(flag),
});

const fault = variants('kind', {
  crash: { ...thrown, loading: maybe(flag), readsOnImport: maybe(flag), warnings: maybe(diagnostics) },
  syntax: { message: text, at },
  build: { errors: diagnostics, output: text, ofCall: maybe(flag) },
  missing: { name: text, defined: named, sort: maybe(matching(/^(class|method|variable)$/)) },
  parameters: { name: text, given: whole, accepts: whole, signature: maybe(text), at },
  limit: { limit: matching(/^(cpu|idle|output|memory|processes|files)$/), at, stuck: maybe(stuck) },
  encoding: {},
});

const amount: Check = (item) => typeof item === 'number' && item >= 0 && item <= 1e6;
const listedTest = shape({
  ...{ id: text, text: maybe(text), name: text, weight: maybe(amount), hidden: maybe(flag), onlySays: maybe(text) },
  span: maybe(shape({ file: text, line: count, lastLine: count })),
});
const comparison = shape({
  relation: (item) => relations.some((name) => name === item),
  ...{ expected: maybe(text), actual: maybe(text), isReturned: maybe(flag) },
  values: maybe(shape({ expected: value, actual: value })),
});

const isFrame = variants('t', {
  read: { at, served: maybe(flag), key: maybe(flag) },
  at: { at: place },
  draw: {
    range: maybe(whole),
    low: maybe(whole),
    shuffle: maybe(flag),
    unscripted: maybe(text),
    seed: maybe(text),
    at,
  },
  starts: { statement: matching(/^.{1,1000}$/s) },
  loaded: { skipped: at },
  note: { code: text, detail: maybe(text), at },
  definition: { at: place },
  called: { name: text },
  'stand-in': { name: text, args: listOf(value), variables: values },
  checked: { value: maybe(value), isUndefined: maybe(flag), raised: maybe(shape(thrown)), inspected: values },
  returned: { value, isUndefined: maybe(flag) },
  done: { inspected: values, openFiles: maybe(named) },
  tested: { passed: count, failed: count, at },
  listed: { framework: text, tests: listOf(listedTest) },
  test: { id: text },
  outcome: {
    id: text,
    status: matching(/^(passed|failed|skipped)$/),
    credit: maybe((item) => amount(item) && (item as number) <= 1),
    ...{ message: maybe(text), statement: maybe(text), comparison: maybe(comparison), fault: maybe(fault) },
    call: maybe(shape({ name: text, text, at })),
    at,
  },
  step: {
    event: matching(/^(call|line|ran|return|end|throw)$/),
    file: text,
    line: count,
    function: maybe(text),
    depth: count,
    call: count,
    set: maybe(recordOf(seen)),
    unset: maybe(listOf(text)),
    value: maybe(seen),
    thrown: maybe(shape({ error: text, message: text })),
  },
  skipped: { file: text, counts: listOf((pair) => listOf(count)(pair) && (pair as unknown[]).length === 2) },
  cut: {},
  exit: { at },
  fault: { fault },
  ended: { status: whole, pid: maybe(whole) },
});

/** A class sends the same few frames over and over. Those with a message are left out, as that is edited later, and steps, which seldom recur. */
const known = new Map<string, Frame>();
const mostKnown = { frames: 5000, length: 600 };

/** The frame that this JSON spells, if it is a well-formed one. */
export function parseFrame(json: string): Frame | undefined {
  const isShort = json.length < mostKnown.length;
  const earlier = isShort && known.get(json);
  if (earlier) return earlier;
  try {
    const frame = JSON.parse(json);
    if (!isFrame(frame)) return undefined;
    if (known.size >= mostKnown.frames) known.clear();
    if (isShort && !['fault', 'checked', 'outcome', 'step'].includes(frame.t)) known.set(json, frame);
    return frame;
  } catch {
    return undefined;
  }
}
