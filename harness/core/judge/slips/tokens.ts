/** Text as slips see it: tokens, which say something, and between them gaps of space and punctuation. */

export interface Token {
  text: string;
  start: number;
  end: number;
}

/** A rule is a run of three or more of one symbol. */
const token = /[\p{L}\p{M}]+|\p{N}+|([-=_~*#+─━═—])\1{2,}|[^\s.,:;!?'"`´‘’“”()[\]\-–—¡¿]/gu;

export const tokensOf = (text: string): Token[] =>
  [...text.matchAll(token)].map(({ 0: found, index }) => ({ text: found, start: index, end: index + found.length }));

export const fold = (text: string): string => text.normalize().toLowerCase();
export const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
export const isWord = (text: string): boolean => /^[\p{L}\p{M}]{2,}$/u.test(text);
export const isDigit = (text = ''): boolean => /^\p{N}/u.test(text);
export const isRun = (text: string): boolean => /^([^\p{L}\p{N}])\1{2,}$/u.test(text);

/** The line of `text` in which the offset lies, without its end. */
export function lineAt(text: string, offset: number): string {
  const start = offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
  const end = text.indexOf('\n', offset);
  return text.slice(start, end < 0 ? undefined : end);
}

/** A token of the expected text, and the one that stands for it. */
export interface Pair {
  expected: Token;
  actual: Token;
}

/** Cuts `tokens[at]` into the pieces that the other text has from `from` on, if together they spell it. */
function splitLike(tokens: Token[], at: number, others: Token[], from: number): boolean {
  const whole = tokens[at] as Token;
  const pieces: Token[] = [];
  for (let start = whole.start, index = from; start < whole.end; index++) {
    const other = others[index];
    const text = whole.text.slice(start - whole.start, start - whole.start + (other?.text.length ?? 0));
    if (!other || fold(text) !== fold(other.text)) return false;
    pieces.push({ text, start, end: start + text.length });
    start += text.length;
  }
  tokens.splice(at, 1, ...pieces);
  return true;
}

/** Pairs the tokens of two texts in order; nothing if one has more. With `open`, the actual text may go on. */
export function pairTokens(expected: string, actual: string, open: boolean): Pair[] | undefined {
  const [wanted, got] = [tokensOf(expected), tokensOf(actual)];
  const pairs: Pair[] = [];
  for (let at = 0; at < wanted.length; at++) {
    if (at >= got.length) return undefined;
    const [a, b] = [wanted[at] as Token, got[at] as Token];
    if (a.text.length > b.text.length) splitLike(wanted, at, got, at);
    else if (b.text.length > a.text.length) splitLike(got, at, wanted, at);
    pairs.push({ expected: wanted[at] as Token, actual: got[at] as Token });
  }
  return open || got.length === wanted.length ? pairs : undefined;
}
