/** Compares people's names, which each site writes in its own order and with its own punctuation. */

const wordsOf = (name: string): string[] =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .match(/\p{L}+|\d+/gu) ?? [];

/** A name as Canvas puts it in a file's name. */
export const squashed = (name: string): string => wordsOf(name).join('');

/** The name squashed, starting from each of its words, since the family name may come first or last. */
export function spellingsOf(name: string): string[] {
  const words = wordsOf(name);
  return [...new Set(words.map((_, index) => [...words.slice(index), ...words.slice(0, index)].join('')))];
}

/** True also where one has a word more, such as a middle name, or where either is empty. */
export function namesAgree(a: string, b: string): boolean {
  const isWithin = (part: string, whole: string): boolean =>
    wordsOf(part).every((word) => wordsOf(whole).includes(word)) || spellingsOf(part).includes(squashed(whole));
  return isWithin(a, b) || isWithin(b, a);
}
