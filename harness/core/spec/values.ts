/** The forms that a value may take in a spec. */
import type { Value } from '../model/value.js';
import { didYouMean } from '../support/suggest.js';
import { listOf } from '../support/text.js';

const forms = {
  $tuple: '{$tuple: [1, 2]}',
  $set: '{$set: [a, b]}',
  $oneOf: '{$oneOf: [1, 2]}',
  $near: '{$near: 3.14, within: 0.01}',
  $object: '{$object: Point, fields: {x: 1}}',
};
export type Mark = keyof typeof forms;

/** `text` is the number as it was written, which may hold more than a JavaScript number can. */
export function numberValue(text: string, value: number): Value {
  if (/^[-+]?\d+$/.test(text) && !Number.isSafeInteger(value)) return { $int: String(BigInt(text)) };
  if (!Number.isFinite(value)) return { $float: String(value).replace('Infinity', 'inf').toLowerCase() };
  return Number.isInteger(value) && /^[-+\d]*[.e]/i.test(text) ? { $float: value.toFixed(1) } : value;
}

const isRecord = (item: unknown): item is Record<string, unknown> =>
  typeof item === 'object' && item !== null && !Array.isArray(item);

/** The values inside a marked value, or undefined if it is not of its mark's form. */
function partsIn(mark: string, { [mark]: content, within, fields }: Record<string, unknown>): unknown[] | undefined {
  switch (mark) {
    case '$float':
      return typeof content === 'string' ? [] : undefined;
    case '$int':
      return typeof content === 'string' && /^-?\d+$/.test(content) ? [] : undefined;
    case '$near':
      return Number.isFinite(content) && Number.isFinite(within) && Number(within) >= 0 ? [] : undefined;
    case '$object':
      return typeof content === 'string' && isRecord(fields) ? Object.values(fields) : undefined;
    case '$map':
      return Array.isArray(content) && content.every((pair) => Array.isArray(pair) && pair.length === 2)
        ? content
        : undefined;
    default:
      return Array.isArray(content) ? content : undefined;
  }
}

/** What is wrong with a value in which these marks may stand, if anything is. */
export function valueMistake(value: unknown, marks: Mark[]): string | undefined {
  const firstIn = (parts: unknown[]): string | undefined =>
    parts.map((part) => valueMistake(part, marks)).find(Boolean);
  if (Array.isArray(value)) return firstIn(value);
  if (!isRecord(value)) return value === undefined ? 'Give a value.' : undefined;
  const mark = Object.keys(value).find((key) => key.startsWith('$')) ?? '';
  if (![...marks, '$map', '$float', '$int'].includes(mark))
    return `The only keys that may start with "$" here are ${listOf(marks)}.${didYouMean(mark, marks)}`;
  const parts = partsIn(mark, value);
  return parts ? firstIn(parts) : `Write it like ${forms[mark as Mark] ?? 'a plain value, with no "$"'}.`;
}
