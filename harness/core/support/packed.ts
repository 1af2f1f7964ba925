/** Data as text that any Node or browser reads back whole: with its bytes, and with what it shares written once. */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { parse, stringify } from 'devalue';

/** Left to itself, devalue would write the whole memory that a Buffer is a view of. */
export const packed = (data: unknown): string =>
  stringify(data, { Bytes: (value) => value instanceof Uint8Array && [toBase64(value)] });

export const unpacked = <T>(text: string): T => parse(text, { Bytes: ([base64]) => fromBase64(base64) });
