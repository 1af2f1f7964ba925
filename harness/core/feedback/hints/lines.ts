import { quote, quotesApart } from '../wording.js';
import type { TextRule } from './texts.js';

const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim());

/** The lines of `long` that `short` lacks, if `short` is just `long` with lines left out. */
function surplus(long: string[], short: string[]): string[] {
  let next = 0;
  const rest = long.filter((line) => line !== short[next] || ++next < 0);
  return next === short.length ? rest : [];
}

const more = (lines: string[]): string => (lines.length > 1 ? `, and ${lines.length - 1} more` : '');

export const repeatedLine: TextRule = ({ expected, actual }) => {
  const [line] = surplus(linesOf(actual), linesOf(expected));
  if (line === undefined || !linesOf(expected).includes(line)) return undefined;
  return {
    message: `repeats the line ${quote(line)}: look for a second print, or a second call of the function that prints it`,
    cause: 'repeats a line',
  };
};

export const extraLine: TextRule = ({ expected, actual }) => {
  const lines = surplus(linesOf(actual), linesOf(expected));
  if (lines[0] === undefined) return undefined;
  return {
    message: `has a line that does not belong there: ${quote(lines[0])}${more(lines)}`,
    cause: 'has an extra line',
  };
};

export const missingLine: TextRule = ({ expected, actual }) => {
  const lines = surplus(linesOf(expected), linesOf(actual));
  if (lines[0] === undefined) return undefined;
  return { message: `lacks the line ${quote(lines[0])}${more(lines)}`, cause: 'lacks a line', absence: true };
};

export const linesOutOfOrder: TextRule = ({ expected, actual }) => {
  const [wanted, got] = [linesOf(expected), linesOf(actual)];
  const at = wanted.findIndex((line, index) => line !== got[index]);
  if (at < 0 || wanted.toSorted().join('\n') !== got.toSorted().join('\n')) return undefined;
  const cause = 'has its lines in the wrong order';
  return { message: `${cause}: ${quotesApart(wanted[at] ?? '', got[at] ?? '').join(' must come before ')}`, cause };
};
