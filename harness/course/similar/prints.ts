/** Turns source into fingerprints of its structure, which names, comments and layout do not change. */
import { WinnowFilter } from '@dodona/dolos-core';
import type { FileEntry } from '../../core/model/file.js';
import { decode } from '../../core/support/decode.js';
import type { Tokenizer } from './tokens.js';

export interface Span {
  file: string;
  /** Lines count from 1, and both ends are included. */
  from: number;
  to: number;
}

export interface Print extends Span {
  hash: number;
}

/** A fingerprint stands for about eight nodes. One in each `window` of them is kept. */
const tokensInPrint = 23;
const sample = new WinnowFilter(tokensInPrint, 8);
const every = new WinnowFilter(tokensInPrint, 1);

/** With `all`, no fingerprint is skipped, so that a starter is known whatever stands around its lines. */
export function printsOf({ path, data }: FileEntry, tokenize: Tokenizer, all = false): Print[] {
  const { tokens, lines } = tokenize(decode(data));
  return (all ? every : sample).fingerprints(tokens).map(({ hash, start, stop }) => {
    const covered = lines.slice(start, stop + 1);
    return { hash, file: path, from: Math.min(...covered), to: Math.max(...covered) };
  });
}
