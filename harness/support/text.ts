export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

/** "a, b and c". */
export function listOf(items: string[], word = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The word as a POSIX shell must be given it. */
export function shellQuote(word: string): string {
  return /^[\w./:@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Spells out every character that could drive a terminal, reorder a line or not be seen, but for tab and newline. */
export function inert(text: string): string {
  return text.replace(/(?![\t\n\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\u00a0\ufffe\uffff]/gu, (char) => {
    const code = char.codePointAt(0) ?? 0;
    return code < 256 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u{${code.toString(16)}}`;
  });
}

export function oneLine(text: string): string {
  return inert(text).replaceAll('\n', '\\n').replaceAll('\t', '\\t');
}

/** Orders names with their numbers by value, the same in every locale. */
export function byName(a: string, b: string): number {
  const key = (name: string): string => `${name.toLowerCase().replace(/\d+/g, (n) => n.padStart(20, '0'))}\0${name}`;
  return key(a) < key(b) ? -1 : Number(key(a) > key(b));
}

export interface Decoded {
  text: string;
  /** How it was saved, when that was not plain UTF-8. */
  encoding?: 'UTF-8 with a byte-order mark' | 'UTF-16' | 'Windows-1252';
}

/** Windows-1252 from 0x80 to 0x9f. Some versions of Node decode these as Latin-1. */
export const windows1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Reads text as editors and spreadsheets save it. */
export function decode(data: Buffer): Decoded {
  const mark = data.subarray(0, 2).toString('hex');
  const bare = (zero: number): boolean =>
    data.length > 3 && [0, 2].every((at) => !data[at + zero] && data[at + 1 - zero]);
  if (mark === 'fffe' || bare(1)) return { text: new TextDecoder('utf-16le').decode(data), encoding: 'UTF-16' };
  if (mark === 'feff' || bare(0)) return { text: new TextDecoder('utf-16be').decode(data), encoding: 'UTF-16' };
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(data);
    return data.subarray(0, 3).toString('hex') === 'efbbbf'
      ? { text, encoding: 'UTF-8 with a byte-order mark' }
      : { text };
  } catch {
    const text = data
      .toString('latin1')
      .replace(/[\x80-\x9f]/g, (char) => windows1252.charAt(char.charCodeAt(0) - 0x80));
    return { text, encoding: 'Windows-1252' };
  }
}
