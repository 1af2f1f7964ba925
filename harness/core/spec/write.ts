/** Writes what was recorded as the keys of a spec file. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { Document, Scalar, visit } from 'yaml';
import type { Pool } from '../model/assignment.js';
import type { Expected, Value } from '../model/value.js';
import { mapValues } from './records.js';

/** A value as the yaml library must be given it. */
export function valueData(value: Expected): unknown {
  if (typeof value === 'string')
    return value === 'None' ? Object.assign(new Scalar(value), { type: 'QUOTE_SINGLE' }) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(valueData);
  if ('$map' in value) return new Map(value.$map.map(([key, item]) => [valueData(key), valueData(item)]));
  if ('$int' in value) return BigInt(value.$int);
  if ('$near' in value) return value;
  if ('$object' in value) return { ...value, fields: mapValues(value.fields, valueData) };
  if ('$float' in value)
    return Object.assign(new Scalar(Number(value.$float.replace('inf', 'Infinity'))), { minFractionDigits: 1 });
  return '$other' in value
    ? value.text
    : mapValues(value as unknown as Record<string, Value[]>, (items) => items.map(valueData));
}

export function poolData({ items, picks }: Pool): object {
  const isRange =
    items.length > 1 && items.every((item, index) => /^-?\d+$/.test(item) && item === String(Number(items[0]) + index));
  return {
    from: isRange ? `${items[0]}..${items.at(-1)}` : items,
    pick: picks.map((index) => (isRange ? Number(items[index]) : items[index])),
  };
}

export const attachedPath = (data: Uint8Array): string => `files/${bytesToHex(sha256(data)).slice(0, 16)}`;

/** YAML in the style of the bundled specs: values and short lists on one line. With `flow`, all is on one line. */
export function toYaml(data: unknown, flow = false): string {
  const document = new Document(data, { aliasDuplicateObjects: false, flow });
  visit(document, {
    Collection(_, node, path) {
      const keys = path.flatMap((parent) => ('key' in parent ? [String(parent.key)] : []));
      const isInline =
        keys.some((key) =>
          /^(returns|raises|shows|never|after|variables|outcomes|args|ignore|pick|from|calls)$/.test(key),
        ) ||
        (keys.at(-1) === 'draws' && !('key' in (path.at(-1) ?? {})));
      if (isInline) node.flow = true;
    },
    Scalar(_, node) {
      if (flow && typeof node.value === 'string' && node.value.includes('\n')) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({
    lineWidth: 0,
    flowCollectionPadding: false,
    blockQuote: 'literal',
    doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY,
  });
}
