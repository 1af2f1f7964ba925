/** Tells the solution's own words from the values that it shows. */
import type { SourceFile } from '../../core/source/source-file.js';
import { tokens } from '../record/free.js';

const plain = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();

export class Wording {
  /** The stretches of its strings between the places for values. */
  private readonly phrases: string[];
  private readonly words: Set<string> | undefined;

  /** `handout` is all that students are given to read, if the assignment has a handout. */
  constructor(
    files: SourceFile[],
    private readonly handout: string | undefined,
  ) {
    const strings = files
      .flatMap(({ literals }) => literals)
      .flatMap(({ value }) => (typeof value === 'string' ? value : []));
    const stretches = strings.flatMap((text) => text.split(/\n|%[-\d.]*l*[a-z]|\{[^{}]*\}/));
    this.phrases = [...new Set(stretches.map((text) => text.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, '')))].filter(
      ({ length }) => length > 1,
    );
    this.words = files.length > 0 ? new Set(stretches.flatMap((text) => text.match(tokens) ?? [])) : undefined;
  }

  isValue(token: string): boolean {
    return /^-?\d/.test(token) || this.words?.has(token) === false;
  }

  /** The text with a # for each row of values. */
  masked(text: string): string {
    return text.replace(tokens, (token) => (this.isValue(token) ? '#' : token)).replace(/#([, ]+#)+/g, '#');
  }

  /** The solution's phrases in the text that are in neither the handout nor `known`. */
  newIn(text: string, known: string): string[] {
    return this.phrases.filter(
      (phrase) =>
        text.includes(phrase) && !known.includes(phrase) && !plain(this.handout ?? '').includes(plain(phrase)),
    );
  }

  get hasHandout(): boolean {
    return this.handout !== undefined;
  }
}
