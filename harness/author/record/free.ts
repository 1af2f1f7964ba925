/** Writes a dialogue as turns of free wording, which keep the values that were shown and not the sentences. */

import type { Matcher } from '../../core/model/assignment.js';
import { textOf } from '../../core/model/file.js';
import { inputText, type RecordedTurn } from '../../core/model/recording.js';
import type { Submission } from '../../core/model/submission.js';
import { sourcesOf } from '../../core/source/source.js';

export interface Origins {
  /** Text that stands in its sources is wording. Without them, only numbers and what was given or drawn are values. */
  solution: Submission | undefined;
  /** The arguments and the typed lines. */
  given: string[];
  drawn: string[];
}

export const tokens = /(?<![\p{L}\d])-?\d+(?:[.,:/-]\d+)*(?:[eE][-+]?\d+)?|\p{L}[\p{L}\d]*/gu;
const tokensIn = (text: string): string[] => text.match(tokens) ?? [];
const isNumeric = (token: string): boolean => /^-?\d/.test(token);
const mostDecimals = 6;

/** A fraction may be shown with more digits, or with fewer zeros. However small it is, its first digits count. */
export function matcherFor(token: string): Matcher {
  const [, fraction = '', exponent] = /^-?\d+(?:\.(\d+))?(?:[eE]([-+]?\d+))?$/.exec(token) ?? [];
  if (!fraction && !exponent) return token;
  const zeros = Math.abs(Number(token)) < 1 ? fraction.search(/[1-9]/) : 0;
  const decimals = Math.min(fraction.length, Math.max(mostDecimals, zeros + 3));
  return { near: Number(token), within: Number(`5e${Number(exponent ?? 0) - decimals - 1}`) };
}

export function valueFinder({ solution, given, drawn }: Origins): (printed: string) => string[] {
  const source =
    solution &&
    sourcesOf(solution)
      .map(({ data }) => textOf(data))
      .join('\n');
  // An escape or a placeholder, such as \n or %d, runs into the word beside it.
  const wording = new Set(tokensIn(`${source} ${source?.replace(/\\\w|%[-\d.]*\w/g, ' ')}`));
  const wordsOf = (texts: string[]): Set<string> =>
    new Set(texts.flatMap(tokensIn).map((token) => token.toLowerCase()));
  const [typed, chance] = [wordsOf(given), wordsOf(drawn)];
  return (printed) => {
    const values = [...printed.matchAll(tokens)].flatMap(({ 0: token, index }) => {
      if (!isNumeric(token)) {
        const isComputed = source === undefined ? typed.has(token.toLowerCase()) : !wording.has(token);
        return isComputed || chance.has(token.toLowerCase()) ? [token] : [];
      }
      const before = /\p{L}+[^\p{L}\n]*$/u.exec(printed.slice(Math.max(0, index - 40), index))?.[0];
      const after = /^[^\p{L}\n]*\p{L}+/u.exec(printed.slice(index + token.length, index + token.length + 40))?.[0];
      const isFixed = (before && source?.includes(before + token)) || (after && source?.includes(token + after));
      return isFixed ? [] : [token];
    });
    // Beside an answer, a program is free not to repeat the question.
    const answers = values.filter((token) => !given.flatMap(tokensIn).includes(token));
    return [...new Set(answers.length > 0 ? answers : values)];
  };
}

export function freeTurns(turns: RecordedTurn[], origins: Origins): object[] {
  const valuesIn = valueFinder(origins);
  let plain = '';
  return turns.map(({ printed, input }, index) => {
    const shows = valuesIn(printed).map(matcherFor);
    // Only a whole line can be a message. Text that a read follows on its line is a prompt.
    const says = index > 0 || !input ? printed.slice(0, input ? printed.lastIndexOf('\n') + 1 : undefined).trim() : '';
    const message = shows.length === 0 && says !== '' && !plain.trimEnd().endsWith(printed.trim());
    if (!message) plain = printed;
    return {
      ...(shows.length > 0 && { shows }),
      ...(message && { message }),
      ...(input && { type: inputText(input) }),
    };
  });
}
