/** Text as a person reads it on the screen: without terminal codes, and in whole numbers and words. */

const esc = '\x1b';
const code = `${esc}(?:\\[[0-?]*[ -/]*[@-~]|\\][^\x07${esc}]*(?:\x07|${esc}\\\\)|[(#]?[0-~])`;
const codes = new RegExp(`(?:${code})+`, 'g');
const cursorMove = new RegExp(`${esc}\\[[\\d;]*[A-Hf]`);

/** The text without terminal codes. A move of the cursor keeps the texts on its two sides apart. */
export const onScreen = (text: string): string =>
  text.replace(codes, (found: string, at: number) =>
    cursorMove.test(found) && /^\S\S$/.test(text.charAt(at - 1) + text.charAt(at + found.length)) ? ' ' : '',
  );

/** Whether a text or a pattern of a spec asks for a terminal code itself. */
export const asksForCode = (wanted: string): boolean =>
  wanted.includes(esc) || /\\(?:x1b|u001b|033|c\[)|\[[\d;]+m/i.test(wanted);

/** A dash after a word or a number is a hyphen. The minus of an amount stands before its currency. */
const sign = '(?:(?<![\\p{L}\\d-])[-−]\\p{Sc}?)?';
/** In 5,12,100 the commas part a list. */
const inThousands = '(?<!\\d,)[1-9]\\d{0,2}(?:,\\d{3})+(?!,?\\d)';
const digits = `(?:(?:${inThousands}|\\d+)(?:\\.\\d+)?|(?<![\\p{L}\\d.])\\.\\d+)`;
/** The name e2e4 has no exponent. */
const numbers = new RegExp(`(?<=\\p{L})\\d+(?=[eE])|${sign}${digits}(?:[eE][-+]?\\d+)?`, 'gu');

export const numbersIn = (text: string): RegExpExecArray[] => [...text.matchAll(numbers)];
export const valueOfNumber = (number: string): number => Number(number.replace(/[,\p{Sc}]/gu, '').replace('−', '-'));

/** Whether the text has a letter of a script that is written without spaces between its words. */
export const isUnspaced = (text: string): boolean =>
  /[\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}]/u.test(text);

export function isInsideWord(text: string, at: number): boolean {
  const around = /\p{L}\p{M}*$/u.exec(text.slice(Math.max(0, at - 8), at))?.[0];
  const next = /^\p{L}/u.exec(text.slice(at, at + 2))?.[0];
  return around !== undefined && next !== undefined && !isUnspaced(around + next);
}

/** The first match of a global expression that begins where a word begins, cuts no number, and is one that `counts`. */
export function findWhole(
  wanted: RegExp,
  text: string,
  counts: (match: RegExpExecArray) => boolean = () => true,
): RegExpExecArray | null {
  let cuts: Set<number>[] | undefined;
  for (let match = wanted.exec(text); match; match = wanted.exec(text)) {
    const [start, end] = [match.index, match.index + match[0].length];
    wanted.lastIndex = start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
    if (isInsideWord(text, start) || !counts(match)) continue;
    if (!/\d/.test(match[0])) return match;
    cuts ??= cutsIn(text);
    const [noStart, noEnd] = cuts;
    if (!noStart?.has(start) && !(noEnd?.has(end) && /\d$/.test(match[0]))) return match;
  }
  return null;
}

/** The offsets inside numbers at which a match may not begin, and may not end. 10 is whole in 10.00. */
function cutsIn(text: string): Set<number>[] {
  const [noStart, noEnd] = [new Set<number>(), new Set<number>()];
  for (const { 0: number, index } of numbersIn(text)) {
    let kept = number.length;
    if (/^[^eE]*\.\d+$/.test(number)) while (number[kept - 1] === '0') kept--;
    if (number[kept - 1] === '.') kept--;
    for (let at = 1; at < number.length; at++) {
      noStart.add(index + at);
      if (at < kept) noEnd.add(index + at);
    }
  }
  return [noStart, noEnd];
}
