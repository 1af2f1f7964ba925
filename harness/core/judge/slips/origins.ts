/** Tells fixed text from values. What was typed, drawn or passed in is a value, and so is whatever the program works out. */

import { pipedLines, type Script } from '../../model/assignment.js';
import { textOf } from '../../model/file.js';
import type { Recording } from '../../model/recording.js';
import { type Expected, partsOf } from '../../model/value.js';
import type { FixedText } from './fixed-text.js';
import { fold, isWord, type Pair, wordsOf } from './tokens.js';
/** What one run was given. */
export class Given {
  /** Each typed line, argument, drawn item and literal. */
  readonly texts: string[];
  private readonly words: string[];
  private readonly fileWords: Set<string>;

  constructor(script: Script, { turns }: Recording) {
    const literals = (script.call ?? [])
      .flatMap((statement) =>
        'callee' in statement ? [...statement.args, ...Object.values(statement.named ?? {})] : [statement],
      )
      .flatMap((argument) => ('value' in argument ? [argument.value] : []));
    this.texts = [
      ...turns.flatMap(({ input }) => (input && 'line' in input ? [input.line] : [])),
      ...pipedLines(script),
      ...script.args,
      ...script.draws.flatMap(({ items, picks }) => picks.map((index) => items[index] ?? '')),
      ...[...literals, ...Object.values(script.variables)].flatMap(textsIn),
    ];
    this.words = [...new Set(this.texts.flatMap(wordsOf))];
    this.fileWords = new Set(
      Object.values(script.files).flatMap((data) =>
        wordsOf(typeof data === 'string' ? data : textOf(data?.subarray(0, mostFileBytes))),
      ),
    );
  }

  /** Whether the word is one that was given, or a part of one, forwards or backwards. */
  holdsWord(text: string): boolean {
    const word = fold(text);
    const backwards = [...word].reverse().join('');
    const isPart = (given: string): boolean =>
      given === word || (word.length > 2 && (given.includes(word) || given.includes(backwards)));
    return this.fileWords.has(word) || this.words.some(isPart);
  }

  hasAllWordsOf(text: string): boolean {
    return wordsOf(text).every((word) => this.words.includes(word) || this.fileWords.has(word));
  }

  holds(text: string | RegExp): boolean {
    return this.texts.some((given) => (typeof text === 'string' ? fold(given).includes(fold(text)) : text.test(given)));
  }

  /** Whether a count of this size may have been worked out from it. */
  suggests(count: number): boolean {
    return (
      this.texts.some((text) => text.length === count) ||
      this.words.some((word) => word.length === count || Number(word) === count)
    );
  }
}

const mostFileBytes = 2 ** 16;

function textsIn(value: Expected): string[] {
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : partsOf(value).flatMap(textsIn);
}

/** Which pairs are fixed text: words that the source spells out and that were not given, and what it spells out beside them. */
export function fixedPairs(pairs: Pair[], actual: string, source: FixedText, given: Given): Set<Pair> {
  const words = pairs.map(({ actual: { text } }) => isWord(text) && !given.holdsWord(text) && source.hasWord(text));
  const fixed = new Set(pairs.filter((_, index) => words[index]));
  for (const [index, { actual: word }] of pairs.entries()) {
    for (const step of words[index] ? [-1, 1] : []) {
      for (let at = index + step; pairs[at] && !words[at]; at += step) {
        const { start, end } = (pairs[at] as Pair).actual;
        const stretch = actual.slice(Math.min(start, word.start), Math.max(end, word.end));
        if (stretch.includes('\n') || !source.has(stretch)) break;
        fixed.add(pairs[at] as Pair);
      }
    }
  }
  return fixed;
}
