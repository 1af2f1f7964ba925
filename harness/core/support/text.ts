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

/** The word as a person can type it in sh, cmd and PowerShell alike. Where no spelling suits all three, sh and PowerShell are served. */
export function typedWord(word: string, always = false): string {
  if (!always && /^[\w./:+-]+$/.test(word)) return word;
  return /["$`%!“”\p{Cc}]|\\$|.\\\\/u.test(word) ? shellQuote(word) : `"${word}"`;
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
