import { shuffled } from '../../../core/support/random.js';
import { distinct, pick, type Setting, type Shape } from './shape.js';

/** Among them are palindromes, anagrams, doubled letters, words with no vowel, and each letter at the start. */
export const realWords =
  `an at be my on up ant bee cat act dog egg eye fox gym ice jam key owl sky zoo area bird book deed door fish
idea iron lamp moon noon quiz salt last tree unit vase wolf yard apple eagle earth heart kayak lemon melon level night ocean
queen radar river sheep table tiger zebra banana butter coffee garden letter listen silent orange pencil rhythm window yellow
balloon chicken example kitchen morning racecar rainbow village elephant mountain notebook umbrella adventure chocolate basketball strawberry information`.split(
    /\s+/,
  );
const alphabet = [...'abcdefghijklmnopqrstuvwxyz'];
const calendar = /^(jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(r?uary|ch|il|ust|ember|ober)?$|day$/i;

export const cases = [
  (word: string): string => word.toLowerCase(),
  (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase(),
  (word: string): string => word.toUpperCase(),
];
const looksReal = (word: string): boolean =>
  /^([A-Z]|[A-Za-z]*[a-z][A-Za-z]*)$/.test(word) &&
  (word.length > 1 ? /[aeiouy]/i.test(word) : word !== word.toUpperCase() || word === 'I');

/** The words that may stand where these do. `isOpen`: any real word would do. */
function vocabularyOf(samples: string[], { clues }: Setting): { words: string[]; isOpen: boolean } {
  const known = distinct(samples);
  const ways = cases.filter((written) => known.some((word) => word === written(word) && /\p{L}/u.test(word)));
  const areLetters = known.every(({ length }) => length === 1);
  const has = (texts: string[], word: string): boolean =>
    texts.some((text) => text.toLowerCase() === word.toLowerCase());
  const isListed = known.some((word) => has(clues.texts, word));
  const isOfKind = (text: string): boolean =>
    /^\p{L}+$/u.test(known[0] ?? '') ? /^\p{L}+$/u.test(text) : /^[^\s\p{L}\d]+$/u.test(text);
  // A letter that the solution compares with may be one of a word, and not the whole.
  const named = clues.texts.filter((text) => isOfKind(text) && (isListed || areLetters === (text.length === 1)));
  const inCase = (words: string[]): string[] => ways.flatMap((written) => words.map(written));
  if (named.length > 0) {
    const asWritten = !isListed || known.some((word) => named.includes(word));
    return { words: distinct([...known, ...(asWritten ? named : inCase(named))]), isOpen: false };
  }
  const pool = clues.pools.find((items) => known.every((word) => has(items, word)));
  if (pool) return { words: distinct([...known, ...inCase(pool.slice(0, 500).filter(isOfKind))]), isOpen: false };
  // A few words that come again and again are categories.
  const areCategories = samples.length >= 2 * known.length && samples.length > 3 && known.length > 1;
  if (areCategories || !known.every(looksReal) || known.every((word) => calendar.test(word)))
    return { words: known, isOpen: false };
  const lengths = distinct(known.map(({ length }) => length));
  const fits = ({ length }: string): boolean =>
    known.length > 1 && lengths.length === 1
      ? length === lengths[0]
      : length <= Math.max(7, ...lengths, ...clues.lengths);
  const others = areLetters ? alphabet : realWords.filter(fits);
  const written = ways.slice(0, areLetters ? 1 : 2).flatMap((way) => others.map(way));
  return { words: distinct([...known, ...written]), isOpen: true };
}

/** A word, a letter, or a row of signs. */
export function wordShape(samples: string[], setting: Setting): Shape {
  const { words, isOpen } = vocabularyOf(samples, setting);
  const known = new Set(words);
  const letters = [...samples.join('')];
  const isChoice = !isOpen && words.some((word) => setting.clues.texts.includes(word));
  return {
    make({ random, may, used, lengths }) {
      const near = used
        .flatMap((item) => (typeof item === 'string' ? [item, ...item] : []))
        .filter((w) => known.has(w));
      const asLong = words.filter(({ length }) => [...lengths.values()].includes(length));
      let word = pick(pick([words, words, samples, near, asLong], random), random) ?? pick(words, random);
      if (!isOpen && may(setting, 'unknown'))
        word =
          isChoice && /\p{L}/u.test(word)
            ? pick(word.length === 1 ? alphabet : realWords, random)
            : shuffled(letters, random)
                .slice(0, 1 + random(word.length))
                .join('');
      used.push(word);
      if (isOpen && word.length > 1 && !setting.isInner) lengths.set(setting.path, word.length);
      return word;
    },
    see(value, note) {
      const word = String(value);
      if (!known.has(word)) note(setting, isOpen ? 'unlike' : 'unknown');
      if (isChoice) return [];
      return [{ site: setting, scalar: word, ...(word.length > 1 && { length: word.length, members: [...word] }) }];
    },
    simpler: (value) =>
      isOpen
        ? words
            .filter(({ length }) => length < String(value).length)
            .sort((a, b) => a.length - b.length)
            .filter((_, index) => index % 9 === 0)
            .slice(0, 4)
        : [],
    reordered: (value) => value,
  };
}
