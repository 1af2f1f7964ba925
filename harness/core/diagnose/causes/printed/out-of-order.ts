import type { Finder } from '../finder.js';
import { firstWrongWord, isAlike, printoutOf, wordsIn } from './printout.js';

const sorted = (text: string): string => wordsIn(text).sort().join(' ');

/** Lines that are out of order are named as such already. */
export const printedOutOfOrder: Finder = (scene) => {
  const printout = printoutOf(scene);
  if (!printout || printout.expected.trim().includes('\n')) return undefined;
  const { wanted, got } = firstWrongWord(printout);
  if (!wanted || !got || !isAlike(sorted(printout.expected), sorted(printout.actual))) return undefined;
  return { cause: { kind: 'printed-out-of-order', first: wanted.slice(0, 100), second: got.slice(0, 100) } };
};
