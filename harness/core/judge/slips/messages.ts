import { distance } from 'fastest-levenshtein';
import type { Script } from '../../model/assignment.js';
import { fold, isRun, tokensOf, wordsOf } from './tokens.js';

/** Digits are left out, so that a message is the same whatever number it shows. */
const shapeOf = (line: string): string => line.replace(/\p{N}+/gu, '0');
const bareOf = (line: string): string => wordsOf(shapeOf(line)).join('');

/** Every line that an assignment's cases expect or forbid. */
export class Messages {
  private readonly lines: { shape: string; bare: string }[];
  private readonly words: Set<string>;
  private readonly runs: Set<string>;

  constructor(scripts: Script[]) {
    const texts = scripts
      .flatMap(({ turns }) => turns)
      .flatMap(({ prints = [], shows, never }) => [...prints, ...shows, ...never])
      .filter((part) => typeof part === 'string');
    const lines = [...new Set(texts.flatMap((text) => text.split('\n')).map(shapeOf))];
    this.lines = lines.map((shape) => ({ shape, bare: bareOf(shape) })).filter(({ bare }) => bare);
    this.words = new Set(lines.flatMap(wordsOf));
    this.runs = new Set(
      lines
        .flatMap(tokensOf)
        .map(({ text }) => text)
        .filter(isRun),
    );
  }

  hasWord(word: string): boolean {
    return this.words.has(fold(word));
  }

  /** A rule has one length or two. A bar of a chart has many. */
  lengthsOfRuns(symbol: string): number {
    return [...this.runs].filter((run) => run.startsWith(symbol)).length;
  }

  /** Whether another message is nearer to the actual line than the expected one is: by its words, and then by all of it. */
  hasNearer(expected: string, actual: string): boolean {
    const [wanted, got, gotBare] = [shapeOf(expected), shapeOf(actual), bareOf(actual)];
    const [inWords, inAll] = [distance(bareOf(expected), gotBare), distance(wanted, got)];
    return this.lines.some(({ shape, bare }) => {
      if (Math.abs(bare.length - gotBare.length) > inWords || wanted.includes(shape.trim())) return false;
      const other = distance(bare, gotBare);
      return other < inWords || (other === inWords && distance(shape, got) < inAll);
    });
  }
}
