import type { Literal } from '../../source/source-file.js';
import { fold, wordsOf } from './tokens.js';

/** What a program's literals spell out. */
export class FixedText {
  private readonly texts: string;
  /** In small letters, and without the words that are items of a list or a table, from which the program picks. */
  private readonly wording: string;
  private readonly numbers: Set<number>;

  constructor(literals: Literal[]) {
    const strings = literals.flatMap(({ value, isItem }) => (typeof value === 'string' ? { value, isItem } : []));
    const joined = (some: typeof strings): string => some.map(({ value }) => value).join('\n');
    this.texts = joined(strings);
    this.wording = fold(joined(strings.filter(({ value, isItem }) => !(isItem && /^[\p{L}\p{M}]+$/u.test(value)))));
    // A width may stand in a format, as in "{:-^24}".
    this.numbers = new Set([...literals.map(({ value }) => value), ...(this.texts.match(/\d+/g) ?? [])].map(Number));
  }

  has(text: string): boolean {
    return this.texts.includes(text);
  }

  hasWord(word: string): boolean {
    return this.wording.includes(fold(word));
  }

  /** Whether these words, in small letters, follow one another. */
  hasInRow(words: string[]): boolean {
    return ` ${wordsOf(this.texts).join(' ')} `.includes(` ${words.join(' ')} `);
  }

  hasNumber(number: number): boolean {
    return this.numbers.has(number);
  }
}
